#include "tl-name.h"

#include <string.h>

enum {
    LONGEST_TEMPLATE_ARGUMENTS = 24
};

#define ANONYMOUS "(anonymous namespace)"

/* One qualifier, or the function's own name. */
typedef struct {
    const char *text;
    gsize length;          /* without template arguments and parameters */
    const char *arguments; /* "<...>", or NULL */
    gsize arguments_length;
    gboolean is_function;
} Component;

static const char *skip_brackets(const char *p) {
    int round = 0;
    int other = 0;

    do {
        if (*p == '(')
            round++;
        else if (*p == ')')
            round--;
        /* The demangler writes comparisons as (a)<(b) and ((a)>(b)). */
        else if (other > 0 && *p == '<' && p[-1] == ')' && p[1] == '(')
            continue;
        else if (round == 0 && strchr("<{[", *p) != NULL)
            other++;
        else if (round == 0 && strchr(">}]", *p) != NULL)
            other--;
    } while (*++p != '\0' && (round > 0 || other > 0));
    return p;
}

static const char *skip_operator(const char *p) {
    if (g_str_has_prefix(p, "()") || g_str_has_prefix(p, "[]"))
        return p + 2;
    if (*p != ' ')
        return p + MIN(strspn(p, "+-*/%^&|~!=<>,"), 3);
    /* new, delete, and conversions to any type */
    while (*p != '\0' && *p != '(')
        p = *p == '<' ? skip_brackets(p) : p + 1;
    return p;
}

static const char *skip_identifier(const char *p) {
    const gsize keyword = strlen("operator");

    if (g_str_has_prefix(p, ANONYMOUS))
        return p + strlen(ANONYMOUS);
    if (*p == '{')
        return skip_brackets(p);
    if (g_str_has_prefix(p, "operator") && !g_ascii_isalnum(p[keyword]) && p[keyword] != '_')
        return skip_operator(p + keyword);
    return p + strcspn(p, "<(:[ ");
}

static const char *skip_method_qualifiers(const char *p) {
    static const char *const words[] = {" const", " volatile", " &&", " &"};

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_has_prefix(p, words[i]))
            p += strlen(words[i]);
    return p;
}

static const char *parse_component(const char *p, Component *component) {
    *component = (Component){.text = p};
    p = skip_identifier(p);
    component->length = p - component->text;
    while (g_str_has_prefix(p, "[abi:"))
        p = skip_brackets(p);
    if (g_str_has_prefix(p, " <"))
        p++;
    if (*p == '<') {
        component->arguments = p;
        p = skip_brackets(p);
        component->arguments_length = p - component->arguments;
    }
    if (*p == '(') {
        component->is_function = TRUE;
        p = skip_method_qualifiers(skip_brackets(p));
    }
    return p;
}

/* Returns what follows the name, such as " [deleting]". */
static const char *parse(const char *p, GArray *components) {
    for (;;) {
        Component component;
        p = parse_component(p, &component);
        g_array_append_val(components, component);

        if (g_str_has_prefix(p, "::")) {
            p += 2;
            continue;
        }
        /* What came before a blank was the return type, provided that a function follows. */
        const char *next = p + strspn(p, " *&");
        if (next == p || *next == '[' || strchr(next, '(') == NULL)
            return p;
        g_array_set_size(components, 0);
        p = next;
    }
}

static gboolean has_text(const Component *component, const char *text) {
    return component->length == strlen(text) &&
           strncmp(component->text, text, component->length) == 0;
}

static gboolean is_lambda(const Component *component) {
    return g_str_has_prefix(component->text, "{lambda");
}

static void append_component(GString *text, const Component *component, gboolean with_arguments) {
    if (text->len > 0)
        g_string_append(text, "::");

    const char *number =
        is_lambda(component) ? memrchr(component->text, '#', component->length) : NULL;
    if (number != NULL) {
        g_string_append(text, "{lambda");
        g_string_append_len(text, number, component->text + component->length - number);
    } else {
        g_string_append_len(text, component->text, (gssize)component->length);
    }

    if (!with_arguments || component->arguments == NULL)
        return;
    if (component->arguments_length <= LONGEST_TEMPLATE_ARGUMENTS)
        g_string_append_len(text, component->arguments, (gssize)component->arguments_length);
    else
        g_string_append(text, "<…>");
}

static char *join(const Component *components, int count, gboolean with_arguments) {
    GString *text = g_string_new(NULL);

    for (int i = 0; i < count; i++) {
        const Component *component = &components[i];
        const gboolean is_noise =
            has_text(component, ANONYMOUS) || has_text(component, "__cxx11") ||
            has_text(component, "__1") ||
            (i > 0 && is_lambda(component - 1) && has_text(component, "operator()"));
        if (!is_noise)
            append_component(text, component, with_arguments);
    }
    return g_string_free(text, text->len == 0);
}

/* The last qualifier is taken for a class, unless it looks like a namespace. */
static int guess_namespace_depth(const Component *qualifiers, int count) {
    for (int i = 0; i < count; i++)
        if (qualifiers[i].arguments != NULL)
            return i;
    if (count > 0 && !has_text(&qualifiers[count - 1], "std") &&
        !has_text(&qualifiers[count - 1], ANONYMOUS))
        return count - 1;
    return count;
}

void tl_name_parts_init(TlNameParts *self, const char *name, int namespace_depth) {
    *self = (TlNameParts){0};
    if (strpbrk(name, "(:<") == NULL) {
        self->brief = g_strdup(name);
        return;
    }

    g_autoptr(GArray) parsed = g_array_new(FALSE, FALSE, sizeof(Component));
    const char *suffix = parse(name, parsed);
    const Component *components = &g_array_index(parsed, Component, 0);
    const int count = (int)parsed->len;

    /* A lambda or local class belongs where the function around it does. */
    int n_qualifiers = 0;
    while (n_qualifiers < count - 1 && !components[n_qualifiers].is_function)
        n_qualifiers++;
    self->namespace_depth = namespace_depth < 0 ? guess_namespace_depth(components, n_qualifiers)
                                                : MIN(namespace_depth, n_qualifiers);

    g_autofree char *brief = join(components, count, TRUE);
    self->brief = brief != NULL ? g_strconcat(brief, suffix, NULL) : g_strdup(name);
    self->namespace_name = join(components, self->namespace_depth, FALSE);
    if (n_qualifiers > self->namespace_depth)
        self->class_name = join(components, n_qualifiers, FALSE);
}

char *tl_name_dup_plain(const char *name) {
    g_autoptr(GArray) parsed = g_array_new(FALSE, FALSE, sizeof(Component));

    parse(name, parsed);
    return join(&g_array_index(parsed, Component, 0), (int)parsed->len, FALSE) ?: g_strdup(name);
}

void tl_name_parts_clear(TlNameParts *self) {
    g_free(self->brief);
    g_free(self->namespace_name);
    g_free(self->class_name);
}
