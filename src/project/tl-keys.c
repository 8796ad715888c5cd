#include "tl-keys.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

enum {
    LARGEST_COUNT = 10000000
};

static const TlChoice flags[] = {{"false"}, {"true"}, {NULL}};

static gboolean is_text(const TlKey *key) {
    return key->type == TL_KEY_TEXT || key->type == TL_KEY_LINES || key->type == TL_KEY_WORDS ||
           key->type == TL_KEY_VARIABLES;
}

void tl_keys_own(const TlKey *keys, gpointer record) {
    for (const TlKey *key = keys; key->name != NULL; key++) {
        if (is_text(key)) {
            char **text = G_STRUCT_MEMBER_P(record, key->offset);
            *text = g_strdup(*text != NULL ? *text : "");
        }
    }
}

void tl_keys_clear(const TlKey *keys, gpointer record) {
    for (const TlKey *key = keys; key->name != NULL; key++)
        if (is_text(key))
            g_free(G_STRUCT_MEMBER(char *, record, key->offset));
}

/* NULL for bad quoting. */
static GStrv split(const char *words) {
    g_autoptr(GError) error = NULL;
    GStrv list = NULL;

    if (g_shell_parse_argv(words, NULL, &list, &error))
        return list;
    return error->code == G_SHELL_ERROR_EMPTY_STRING ? g_new0(char *, 1) : NULL;
}

GStrv tl_settings_split(const char *words) {
    GStrv list = split(words);
    g_assert(list != NULL);
    return list;
}

void tl_settings_set_variables(const char *words, TlCommand *command) {
    g_auto(GStrv) variables = tl_settings_split(words);

    for (char **variable = variables; *variable != NULL; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        tl_command_setenv(command, parts[0], parts[1]);
    }
}

static gboolean check_words(const TlKey *key, const char *words, GError **error) {
    g_auto(GStrv) list = split(words);

    if (list == NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("%s: a quote is not closed in “%s”. Close it, or put \\ before it."),
                    _(key->label), words);
        return FALSE;
    }
    for (char **word = list; key->type == TL_KEY_VARIABLES && *word != NULL; word++) {
        if (**word == '=' || strchr(*word, '=') == NULL) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                        _("%s: “%s” is not of the form NAME=VALUE. Put quotes around a value with "
                          "spaces."),
                        _(key->label), *word);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean tl_keys_check(const TlKey *keys, gconstpointer record, GError **error) {
    for (const TlKey *key = keys; key->name != NULL; key++)
        if ((key->type == TL_KEY_WORDS || key->type == TL_KEY_VARIABLES) &&
            !check_words(key, G_STRUCT_MEMBER(char *, record, key->offset), error))
            return FALSE;
    return TRUE;
}

static const TlChoice *get_choices(const TlKey *key) {
    return key->type == TL_KEY_FLAG ? flags : key->choices;
}

static char *dup_escaped(const char *lines) {
    GString *text = g_string_new(lines);

    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\n", "\\n", 0);
    return g_string_free(text, FALSE);
}

/* Any other backslash stands for itself. */
static char *dup_unescaped(const char *text) {
    GString *lines = g_string_new(NULL);

    for (const char *at = text; *at != '\0'; at++) {
        const gboolean is_escape = at[0] == '\\' && (at[1] == 'n' || at[1] == '\\');
        at += is_escape;
        g_string_append_c(lines, is_escape && *at == 'n' ? '\n' : *at);
    }
    return g_string_free(lines, FALSE);
}

char *tl_key_dup_text(const TlKey *self, gconstpointer record) {
    if (self->type == TL_KEY_LINES)
        return dup_escaped(G_STRUCT_MEMBER(char *, record, self->offset));
    if (is_text(self))
        return g_strdup(G_STRUCT_MEMBER(char *, record, self->offset));

    const guint number = G_STRUCT_MEMBER(guint, record, self->offset);
    if (self->type != TL_KEY_COUNT)
        return g_strdup(get_choices(self)[number].id);
    return number > 0 ? g_strdup_printf("%u", number) : g_strdup("");
}

static int parse_count(const TlKey *key, const char *text, GError **error) {
    guint64 count;

    if (g_ascii_string_to_unsigned(text, 10, 1, LARGEST_COUNT, &count, NULL))
        return (int)count;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("%s: “%s” is not a whole number from 1 to %d."), _(key->label), text,
                LARGEST_COUNT);
    return -1;
}

gboolean tl_key_parse(const TlKey *self, gpointer record, const char *text, GError **error) {
    int number = 0;

    if (is_text(self)) {
        char **member = G_STRUCT_MEMBER_P(record, self->offset);
        g_free(*member);
        *member = self->type == TL_KEY_LINES ? dup_unescaped(text) : g_strdup(text);
        return TRUE;
    }
    if (*text != '\0')
        number = self->type == TL_KEY_COUNT ? parse_count(self, text, error)
                                            : tl_choices_find(get_choices(self), text, error);
    if (number >= 0)
        G_STRUCT_MEMBER(guint, record, self->offset) = number;
    return number >= 0;
}

const TlKey *tl_keys_find(const TlKey *keys, const char *name) {
    while (!g_str_equal(keys->name, name))
        keys++;
    return keys;
}

gboolean tl_keys_override(const TlKey *keys, gpointer record, const char *name, const char *text,
                          GError **error) {
    return text == NULL || tl_key_parse(tl_keys_find(keys, name), record, text, error);
}

int tl_choices_find(const TlChoice *choices, const char *id, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);

    for (int i = 0; choices[i].id != NULL; i++) {
        if (g_ascii_strcasecmp(choices[i].id, id) == 0)
            return i;
        g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", choices[i].id);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("“%s” is not known. Choose one of: %s."), id, known->str);
    return -1;
}
