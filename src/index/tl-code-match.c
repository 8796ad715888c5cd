#include "tl-code-match.h"

#include "tl-demangle.h"
#include "tl-name.h"

#define LAMBDA "::{lambda"
#define REGION " [OpenMP region "

struct TlMatcher {
    TlIndex *index;
    GHashTable *namesakes; /* from a qualified name to the symbols that have it */
    GHashTable *shifts;    /* from a matched symbol to the lines that edits have moved it by */
};

TlMatcher *tl_matcher_new(TlIndex *index) {
    TlMatcher *self = g_new(TlMatcher, 1);

    self->index = index;
    self->shifts = g_hash_table_new(NULL, NULL);
    self->namesakes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return self;
}

void tl_matcher_free(TlMatcher *self) {
    g_hash_table_unref(self->namesakes);
    g_hash_table_unref(self->shifts);
    g_free(self);
}

static const GPtrArray *get_namesakes(TlMatcher *self, const char *qualified) {
    GPtrArray *symbols = g_hash_table_lookup(self->namesakes, qualified);

    if (symbols == NULL) {
        g_autofree char *rooted = g_strconcat("::", qualified, NULL);
        symbols = tl_index_find_symbols(self->index, rooted);
        g_hash_table_insert(self->namesakes, g_strdup(qualified), symbols);
    }
    return symbols;
}

/* The number of last parts in which two paths agree. */
static guint count_common_parts(const char *a, const char *b) {
    const char *end_a = a + strlen(a);
    const char *end_b = b + strlen(b);
    guint count = 0;

    while (end_a > a && end_b > b && *--end_a == *--end_b)
        count += *end_a == '/';
    return count + (end_b == b && *b != '/' && end_a > a && end_a[-1] == '/');
}

static guint32 get_distance(const TlSymbol *symbol, guint32 line) {
    return line < symbol->first_line ? symbol->first_line - line
                                     : line - MIN(line, symbol->last_line);
}

static gboolean has_linkage(TlMatcher *self, const TlSymbol *symbol, const char *name) {
    g_autofree char *linkage = tl_index_dup_linkage(self->index, symbol->id);
    g_autofree char *plain = tl_demangle(linkage);
    const char *rest = g_str_has_prefix(name, plain) ? name + strlen(plain) : "?";

    return *plain != '\0' && (*rest == '\0' || strncmp(rest, " [", 2) == 0 || *rest == ':');
}

/* Greater is likelier, and 0 is impossible. */
static guint64 rate(TlMatcher *self, const TlSymbol *symbol, const TlFunction *function,
                    gboolean has_rivals) {
    enum {
        MOST_PARTS = 255
    };
    const guint parts =
        function->file != NULL ? count_common_parts(symbol->file, function->file) : 0;
    const gboolean is_local = (symbol->flags & (TL_SYMBOL_STATIC | TL_SYMBOL_MAIN)) != 0 &&
                              symbol->parent == 0 && !(symbol->flags & TL_SYMBOL_LIBRARY);

    if (!tl_symbol_is_callable(symbol) ||
        (is_local && (function->file != NULL ? parts == 0 : function->is_system)))
        return 0;
    if (!has_rivals)
        return 1;

    const gboolean is_const = g_str_has_suffix(function->name, " const");
    return (guint64)has_linkage(self, symbol, function->name) << 48 |
           (guint64)MIN(parts, MOST_PARTS) << 40 |
           (guint64)(is_const == g_str_has_suffix(symbol->signature, " const")) << 32 |
           (G_MAXUINT32 - get_distance(symbol, function->line));
}

static const TlSymbol *find_named(TlMatcher *self, const char *qualified,
                                  const TlFunction *function) {
    const GPtrArray *namesakes = get_namesakes(self, qualified);
    const TlSymbol *best = NULL;
    guint64 best_rating = 0;

    for (guint i = 0; i < namesakes->len; i++) {
        const guint64 rating = rate(self, namesakes->pdata[i], function, namesakes->len > 1);
        if (rating > best_rating) {
            best = namesakes->pdata[i];
            best_rating = rating;
        }
    }
    return best;
}

static void list_bodies(TlMatcher *self, const TlSymbol *parent, TlSymbolKind kind,
                        GPtrArray *bodies) {
    g_autoptr(GPtrArray) members = tl_index_list_members(self->index, parent->id);

    for (guint i = 0; i < members->len; i++) {
        const TlSymbol *member = members->pdata[i];
        if (member->kind == kind)
            g_ptr_array_add(bodies, (gpointer)member);
        if (member->kind >= TL_SYMBOL_LAMBDA)
            list_bodies(self, member, kind, bodies);
    }
}

/* Compilers number lambdas and regions each in their own way, so the line comes first. */
static const TlSymbol *find_body(TlMatcher *self, const TlSymbol *parent, TlSymbolKind kind,
                                 const char *name, guint32 line) {
    g_autoptr(GPtrArray) bodies = g_ptr_array_new();
    const TlSymbol *named = NULL;

    line += GPOINTER_TO_INT(g_hash_table_lookup(self->shifts, parent));
    list_bodies(self, parent, kind, bodies);
    for (guint i = 0; i < bodies->len; i++) {
        const TlSymbol *body = bodies->pdata[i];
        const gboolean has_name = g_str_equal(body->qualified, name);
        if (body->line == line ? has_name || named == NULL || named->line != line
                               : has_name && named == NULL)
            named = body;
    }
    return named ?: bodies->len == 1 ? bodies->pdata[0] : NULL;
}

/* Where debug information gives a place and no name that the source has. */
static const TlSymbol *find_at_place(TlMatcher *self, const TlFunction *function,
                                     const char *plain) {
    const TlSymbol *symbol =
        function->file != NULL && !function->is_system
            ? tl_index_find_enclosing(self->index, function->file, function->line)
            : NULL;
    if (symbol == NULL || symbol->line != function->line)
        return NULL;

    /* Conversions and local classes are spelt in many ways. */
    const gboolean is_alike =
        symbol->kind == TL_SYMBOL_REGION ? strstr(plain, "omp_") != NULL
        : symbol->kind == TL_SYMBOL_LAMBDA
            ? strstr(plain, "operator()") != NULL || strstr(plain, "{lambda") != NULL
            : tl_symbol_is_callable(symbol) && (g_str_has_suffix(plain, symbol->name) ||
                                                (strstr(plain, "operator ") != NULL &&
                                                 g_str_has_prefix(symbol->name, "operator ")));
    return is_alike ? symbol : NULL;
}

const TlSymbol *tl_matcher_find(TlMatcher *self, const TlFunction *function) {
    g_autofree char *plain =
        function->is_free_text ? g_strdup(function->name) : tl_name_dup_plain(function->name);
    const char *region = strstr(function->name, REGION);
    const char *lambda = strstr(plain, LAMBDA);
    g_autofree char *named = lambda != NULL ? g_strndup(plain, lambda - plain) : g_strdup(plain);
    const TlSymbol *symbol = find_named(self, named, function);

    if (symbol != NULL && region != NULL) {
        g_autofree char *name = g_strconcat(plain, region, NULL);
        symbol = find_body(self, symbol, TL_SYMBOL_REGION, name, function->line);
    } else if (symbol != NULL && lambda != NULL) {
        symbol = g_str_has_suffix(plain, "}")
                     ? find_body(self, symbol, TL_SYMBOL_LAMBDA, plain, function->line)
                     : NULL;
    } else if (symbol != NULL && function->line > 0) {
        g_hash_table_insert(self->shifts, (gpointer)symbol,
                            GINT_TO_POINTER(symbol->line - function->line));
    }
    return symbol ?: find_at_place(self, function, plain);
}

const TlSymbol *tl_matcher_find_class(TlMatcher *self, const TlFunction *member) {
    const GPtrArray *namesakes =
        member->class_name != NULL ? get_namesakes(self, member->class_name) : NULL;
    const TlSymbol *best = NULL;

    for (guint i = 0; namesakes != NULL && i < namesakes->len; i++) {
        const TlSymbol *symbol = namesakes->pdata[i];
        if (symbol->kind == TL_SYMBOL_CLASS &&
            (best == NULL || g_strcmp0(symbol->file, member->file) == 0))
            best = symbol;
    }
    return best;
}
