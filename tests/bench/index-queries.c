/* index-queries PROJECT: the time of each question, for a seeded sample of the symbols. Each is put
 * to an index that was just opened, and so has nothing in its own memory. */
#include "tl-project-index.h"
#include "tl-symbol-search.h"

#include <stdio.h>

enum {
    SAMPLES = 300,
    SEARCH_LIMIT = 50
};

static guint ask_definition(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GArray) answer = tl_index_list_targets(tl_code_get_index(code), symbol->id);
    return answer->len;
}

static guint ask_references(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GArray) answer = tl_index_list_references(tl_code_get_index(code), symbol->id);
    return answer->len;
}

static guint ask_callers(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GArray) answer =
        tl_index_list_related(tl_code_get_index(code), symbol->id, TL_RELATION_CALLERS);
    return answer->len;
}

static guint ask_callees(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GArray) answer =
        tl_index_list_related(tl_code_get_index(code), symbol->id, TL_RELATION_CALLEES);
    return answer->len;
}

static guint ask_name(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GPtrArray) answer = tl_index_find_symbols(tl_code_get_index(code), symbol->qualified);
    return answer->len;
}

static guint ask_links(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GArray) answer = tl_index_list_occurrences(tl_code_get_index(code), symbol->file);
    return answer->len;
}

static guint ask_search(TlCode *code, const TlSymbol *symbol) {
    g_autofree char *part = g_strndup(symbol->name, 5);
    g_autoptr(GPtrArray) answer = tl_symbol_search(code, part, SEARCH_LIMIT);
    return answer->len;
}

static int by_value(gconstpointer a, gconstpointer b) {
    return (int)(*(const gint64 *)a - *(const gint64 *)b);
}

static TlCode *open_code(TlProject *project) {
    g_autoptr(TlIndex) index = tl_project_open_index(project);
    return tl_code_new(index, NULL);
}

static void measure(const char *name, guint (*ask)(TlCode *, const TlSymbol *), TlProject *project,
                    TlCode *listed) {
    const GPtrArray *symbols = tl_code_get_symbols(listed);
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    gint64 times[SAMPLES];
    guint largest = 0;

    for (int i = 0; i < SAMPLES; i++) {
        g_autoptr(TlCode) code = ask == ask_search ? tl_code_ref(listed) : open_code(project);
        const TlSymbol *symbol = symbols->pdata[g_rand_int_range(chance, 0, (gint32)symbols->len)];
        const gint64 start = g_get_monotonic_time();
        const guint size = ask(code, symbol);
        times[i] = g_get_monotonic_time() - start;
        largest = MAX(largest, size);
    }
    qsort(times, SAMPLES, sizeof *times, by_value);
    const gint64 median = times[SAMPLES / 2];
    printf("  %-16s median %6.2f ms, slowest %6.2f ms, largest answer %u\n", name,
           (double)median / 1e3, (double)times[SAMPLES - 1] / 1e3, largest);
}

int main(int argc, char **argv) {
    g_autoptr(TlProject) project = argc == 2 ? tl_project_open(argv[1], NULL) : NULL;
    if (project == NULL)
        return EXIT_FAILURE;

    g_autoptr(TlCode) code = open_code(project);
    const gint64 start = g_get_monotonic_time();
    const guint count = tl_code_get_symbols(code)->len;
    printf("  %u symbols, listed in %.0f ms\n", count,
           (double)(g_get_monotonic_time() - start) / 1e3);
    measure("by name", ask_name, project, code);
    measure("definition", ask_definition, project, code);
    measure("references", ask_references, project, code);
    measure("callers", ask_callers, project, code);
    measure("callees", ask_callees, project, code);
    measure("links of a file", ask_links, project, code);
    measure("search", ask_search, project, code);
    return EXIT_SUCCESS;
}
