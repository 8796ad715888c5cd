#include "tl-finder-search.h"

#include "tl-symbol-search.h"

enum {
    MOST_OF_A_KIND = 100
};

/* Among equal fits. A whole name most likely means the symbol. Otherwise the few files would be
 * lost among the many symbols. */
typedef enum {
    TIE_COMMAND,
    TIE_EXACT_SYMBOL, /* with all its qualifiers */
    TIE_WHOLE_SYMBOL,
    TIE_FILE,
    TIE_SYMBOL,
    N_TIES,
} Tie;

static guint get_rank(TlFit fit, Tie tie, gboolean is_library) {
    return (is_library ? TL_FIT_QUALIFIER + fit : fit) * N_TIES + (is_library ? TIE_SYMBOL : tie);
}

static TlFit fit_label(const char *label, const char *phrase) {
    g_autofree char *lower = g_utf8_strdown(label, -1);
    g_autofree char *word_start = g_strconcat(" ", phrase, NULL);

    if (g_str_has_prefix(lower, phrase))
        return strcmp(lower + strlen(phrase), "…") == 0 || g_str_equal(lower, phrase)
                   ? TL_FIT_WHOLE
                   : TL_FIT_BEGINNING;
    return strstr(lower, word_start) != NULL ? TL_FIT_BEGINNING : TL_FIT_NONE;
}

static void add_commands(GArray *results, const GPtrArray *commands, const char *text) {
    g_autofree char *phrase = g_strstrip(g_utf8_strdown(text, -1));

    for (guint i = 0; commands != NULL && i < commands->len; i++) {
        TlFinderCommand *command = commands->pdata[i];
        g_autofree char *words =
            g_strjoin(" ", command->label, command->other_labels->str, command->context, NULL);
        g_auto(GStrv) others = g_strsplit(command->other_labels->str, "\n", -1);
        TlFit fit = fit_label(command->label, phrase);

        for (char **other = others; *other != NULL && **other != '\0' && *phrase != '\0'; other++)
            fit = MIN(fit, MAX(fit_label(*other, phrase), TL_FIT_BEGINNING));
        if (fit == TL_FIT_NONE && g_str_match_string(phrase, words, TRUE) &&
            g_unichar_isalnum(g_utf8_get_char(phrase)))
            fit = TL_FIT_PART;

        const TlFinderResult result = {.command = command,
                                       .rank = get_rank(fit, TIE_COMMAND, FALSE)};
        if (fit != TL_FIT_NONE)
            g_array_append_val(results, result);
    }
}

static TlFit fit_file(const TlFinderFile *file, GStrv words) {
    const gsize length = strlen(file->name);
    const TlFit fit = tl_search_get_fit(words, file->lower, length);

    /* A name without its ending counts as whole. */
    return fit == TL_FIT_BEGINNING && *words != NULL && strcspn(file->name, ".") == strlen(words[0])
               ? TL_FIT_WHOLE
               : fit;
}

static void add_files(GArray *results, const GArray *files, GStrv words, TlFinderResult result) {
    guint counts[TL_FIT_NONE] = {0};

    for (guint i = 0; files != NULL && i < files->len; i++) {
        result.file = &g_array_index(files, TlFinderFile, i);

        const TlFit fit = fit_file(result.file, words);
        result.rank = get_rank(fit, TIE_FILE, FALSE);
        if (fit != TL_FIT_NONE && counts[fit]++ < MOST_OF_A_KIND)
            g_array_append_val(results, result);
    }
}

static void add_symbols(GArray *results, TlCode *code, const char *text, GStrv words) {
    g_autoptr(GPtrArray) symbols = tl_symbol_search(code, text, 2 * MOST_OF_A_KIND);

    for (guint i = 0; i < symbols->len; i++) {
        const TlSymbol *symbol = symbols->pdata[i];
        const gboolean is_library = (symbol->flags & TL_SYMBOL_LIBRARY) != 0;
        g_autofree char *lower = g_ascii_strdown(symbol->qualified, -1);
        const TlFit fit = tl_search_get_fit(words, lower, strlen(symbol->name));
        const Tie tie = fit == TL_FIT_WHOLE ? TIE_WHOLE_SYMBOL : TIE_SYMBOL;
        const TlFinderResult result = {
            symbol,
            .rank = get_rank(fit, g_str_equal(symbol->qualified, text) ? TIE_EXACT_SYMBOL : tie,
                             is_library)};

        /* The project's own files come from its folder. */
        if (symbol->kind != TL_SYMBOL_FILE || is_library)
            g_array_append_val(results, result);
    }
}

static guint32 fetch_number(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return g_ascii_strtoull(digits ?: "", NULL, 10);
}

/* A place may be pasted from a compiler's message, with its whole path. */
static gboolean add_places(GArray *results, const TlFinderStock *stock, const char *text) {
    g_autoptr(GRegex) place = g_regex_new(
        "^\\s*(?:\\./)?([^:]*):(\\d{1,9})?(?::(\\d{1,9}):?|(?<=\\d):)?\\s*$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(place, text, 0, &match))
        return FALSE;

    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *path = *name == '\0' ? stock->current_file : name;
    g_auto(GStrv) words = tl_search_split(name);
    TlFinderResult result = {.line = fetch_number(match, 2), .column = fetch_number(match, 3)};

    for (guint i = 0; stock->files != NULL && i < stock->files->len; i++) {
        result.file = &g_array_index(stock->files, TlFinderFile, i);
        if (g_strcmp0(result.file->path, path) == 0)
            g_array_append_val(results, result);
    }
    if (results->len == 0 && *words != NULL)
        add_files(results, stock->files, words, result);
    /* "grid:" may be the start of a qualified name. */
    return result.line > 0 || results->len > 0;
}

static int by_rank(gconstpointer a, gconstpointer b) {
    return (int)(((const TlFinderResult *)a)->rank - ((const TlFinderResult *)b)->rank);
}

GArray *tl_finder_search(const TlFinderStock *stock, const char *text) {
    GArray *results = g_array_new(FALSE, FALSE, sizeof(TlFinderResult));
    g_auto(GStrv) words = tl_search_split(text);

    if (*words == NULL || *text == '>') {
        add_commands(results, stock->commands, text + (*text == '>'));
    } else if (!add_places(results, stock, text)) {
        add_commands(results, stock->commands, text);
        add_files(results, stock->files, words, (TlFinderResult){0});
        if (stock->code != NULL)
            add_symbols(results, stock->code, text, words);
    }
    g_array_sort(results, by_rank);
    return results;
}
