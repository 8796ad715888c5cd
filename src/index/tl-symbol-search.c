#include "tl-symbol-search.h"

#include "tl-code-private.h"

enum {
    N_WEIGHTS = 2, /* what users look for most, and the rest */
    LIBRARY_RANK = (TL_FIT_NONE - 1) * N_WEIGHTS,
    N_RANKS = LIBRARY_RANK + TL_FIT_NONE * N_WEIGHTS,
};

static TlFit get_fit(const char *own_name, const char *wanted, gsize length) {
    const char *found = strstr(own_name, wanted);

    if (found != own_name)
        return found != NULL ? TL_FIT_PART : TL_FIT_QUALIFIER;
    return found[length] == '\0' ? TL_FIT_WHOLE : TL_FIT_BEGINNING;
}

/* A class comes before its constructors. */
static guint get_rank(const TlListEntry *entry, TlFit fit) {
    const gboolean is_major =
        entry->kind == TL_SYMBOL_CLASS || entry->kind == TL_SYMBOL_FILE ||
        (entry->kind >= TL_SYMBOL_FUNCTION && entry->kind != TL_SYMBOL_CONSTRUCTOR);

    return (entry->is_library ? LIBRARY_RANK : 0) + fit * N_WEIGHTS + !is_major;
}

GStrv tl_search_split(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) parts = g_strsplit(lower, " ", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    for (char **part = parts; *part != NULL; part++)
        if (**part != '\0')
            g_strv_builder_add(words, *part);
    return g_strv_builder_end(words);
}

static gboolean has_words(const char *name, GStrv words) {
    for (char **word = words; *word != NULL; word++)
        if (strstr(name, *word) == NULL)
            return FALSE;
    return TRUE;
}

/* The last word, without its qualifiers. */
static const char *get_wanted(GStrv words) {
    const char *last = *words != NULL ? words[g_strv_length(words) - 1] : "";
    const char *separator = strrchr(last, ':') ?: strrchr(last, '/');

    return separator != NULL ? separator + 1 : last;
}

TlFit tl_search_get_fit(GStrv words, const char *lower, gsize own_length) {
    if (!has_words(lower, words))
        return TL_FIT_NONE;

    const gsize length = strlen(lower);
    const char *wanted = get_wanted(words);
    return get_fit(lower + length - MIN(own_length, length), wanted, strlen(wanted));
}

guint8 *tl_symbol_filter(TlCode *code, GStrv words) {
    const TlSymbolList *list = tl_code_get_list(code);
    guint8 *matches = g_new(guint8, list->symbols->len);

    for (guint i = 0; i < list->symbols->len; i++)
        matches[i] = has_words(list->names + list->entries[i].qualified, words);
    return matches;
}

GPtrArray *tl_symbol_search(TlCode *code, const char *text, guint limit) {
    const TlSymbolList *list = tl_code_get_list(code);
    g_auto(GStrv) words = tl_search_split(text);
    GPtrArray *ranks[N_RANKS];

    for (guint r = 0; r < N_RANKS; r++)
        ranks[r] = g_ptr_array_new();

    const char *wanted = get_wanted(words);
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
