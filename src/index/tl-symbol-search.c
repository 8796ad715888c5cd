#include "tl-symbol-search.h"

#include "tl-code-private.h"

/* Lower is better. */
typedef enum {
    FIT_WHOLE,
    FIT_BEGINNING,
    FIT_PART,
    FIT_QUALIFIER,
    N_FITS,
} Fit;

enum {
    N_WEIGHTS = 2, /* what users look for most, and the rest */
    LIBRARY_RANK = (N_FITS - 1) * N_WEIGHTS,
    N_RANKS = LIBRARY_RANK + N_FITS * N_WEIGHTS,
};

/* `word` lies in `qualified`, and may itself have qualifiers. */
static Fit get_fit(const char *qualified, gsize length, const char *word, gsize name_length) {
    const char *own_name = qualified + length - MIN(name_length, length);
    const char *own_word = strrchr(word, ':') ?: strrchr(word, '/');
    const char *wanted = own_word != NULL ? own_word + 1 : word;
    const char *found = strstr(own_name, wanted);

    if (found != own_name)
        return found != NULL ? FIT_PART : FIT_QUALIFIER;
    return found[strlen(wanted)] == '\0' ? FIT_WHOLE : FIT_BEGINNING;
}

static guint get_rank(const TlSymbol *symbol, Fit fit) {
    const gboolean is_minor = !tl_symbol_is_callable(symbol) && symbol->kind != TL_SYMBOL_CLASS &&
                              symbol->kind != TL_SYMBOL_FILE;

    /* A class comes before its constructors. */
    return (symbol->flags & TL_SYMBOL_LIBRARY ? LIBRARY_RANK : 0) + fit * N_WEIGHTS +
           (is_minor || symbol->kind == TL_SYMBOL_CONSTRUCTOR);
}

static gboolean has_words(const char *name, const GPtrArray *words) {
    for (guint i = 0; i < words->len; i++)
        if (strstr(name, words->pdata[i]) == NULL)
            return FALSE;
    return TRUE;
}

GPtrArray *tl_symbol_search(TlCode *code, const char *text, guint limit) {
    const TlSymbolList *list = tl_code_get_list(code);
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) parts = g_strsplit(lower, " ", -1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    GPtrArray *ranks[N_RANKS];

    for (char **part = parts; *part != NULL; part++)
        if (**part != '\0')
            g_ptr_array_add(words, *part);
    for (guint r = 0; r < N_RANKS; r++)
        ranks[r] = g_ptr_array_new();

    const char *last = words->len > 0 ? words->pdata[words->len - 1] : "";
    for (guint i = 0; i < list->symbols->len && ranks[0]->len < limit; i++) {
        const char *name = list->names + list->starts[i];
        if (!has_words(name, words))
            continue;
        const TlSymbol *symbol = list->symbols->pdata[i];
        const gsize length = list->starts[i + 1] - list->starts[i] - 1;
        GPtrArray *rank = ranks[get_rank(symbol, get_fit(name, length, last, strlen(symbol->name)))];
        if (rank->len < limit)
            g_ptr_array_add(rank, (gpointer)symbol);
    }

    for (guint r = 1; r < N_RANKS; r++)
        g_ptr_array_extend_and_steal(ranks[0], ranks[r]);
    g_ptr_array_set_size(ranks[0], (int)MIN(ranks[0]->len, limit));
    return ranks[0];
}
