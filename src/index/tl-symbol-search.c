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

static Fit get_fit(const char *own_name, const char *wanted, gsize length) {
    const char *found = strstr(own_name, wanted);

    if (found != own_name)
        return found != NULL ? FIT_PART : FIT_QUALIFIER;
    return found[length] == '\0' ? FIT_WHOLE : FIT_BEGINNING;
}

/* A class comes before its constructors. */
static guint get_rank(const TlListEntry *entry, Fit fit) {
    const gboolean is_major =
        entry->kind == TL_SYMBOL_CLASS || entry->kind == TL_SYMBOL_FILE ||
        (entry->kind >= TL_SYMBOL_FUNCTION && entry->kind != TL_SYMBOL_CONSTRUCTOR);

    return (entry->is_library ? LIBRARY_RANK : 0) + fit * N_WEIGHTS + !is_major;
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
    const char *separator = strrchr(last, ':') ?: strrchr(last, '/');
    const char *wanted = separator != NULL ? separator + 1 : last;
    const gsize length = strlen(wanted);
    for (guint i = 0; i < list->symbols->len && ranks[0]->len < limit; i++) {
        const TlListEntry *entry = &list->entries[i];
        if (!has_words(list->names + entry->qualified, words))
            continue;
        GPtrArray *rank =
            ranks[get_rank(entry, get_fit(list->names + entry->own_name, wanted, length))];
        if (rank->len < limit)
            g_ptr_array_add(rank, list->symbols->pdata[i]);
    }

    for (guint r = 1; r < N_RANKS; r++)
        g_ptr_array_extend_and_steal(ranks[0], ranks[r]);
    g_ptr_array_set_size(ranks[0], (int)MIN(ranks[0]->len, limit));
    return ranks[0];
}
