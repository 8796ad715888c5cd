#include "tl-call-roots.h"

#include "tl-dispatch.h"
#include "tl-language.h"

#include <gio/gio.h>

typedef struct {
    const TlSymbol *symbol;
    guint n_callees;
} Candidate;

/* A Fortran compiler writes a `main` that calls its runtime and the main program. */
static const TlSymbol *skip_fortran_main(const TlMeasured *main) {
    const TlSymbol *symbol = main->symbol;

    if (!g_str_equal(symbol->name, "main") || symbol->file == NULL ||
        tl_language_of(symbol->file) != TL_WRITTEN_IN_FORTRAN)
        return symbol;
    for (const TlMeasuredCall *call = main->first[TL_WAY_DOWN]; call != NULL;
         call = call->next[TL_WAY_DOWN])
        if (g_strcmp0(call->ends[TL_WAY_DOWN]->symbol->file, symbol->file) == 0)
            return call->ends[TL_WAY_DOWN]->symbol;
    return symbol;
}

static int by_file(gconstpointer left, gconstpointer right) {
    return g_strcmp0((*(const TlSymbol *const *)left)->file,
                     (*(const TlSymbol *const *)right)->file);
}

static void add_main(GPtrArray *mains, const TlSymbol *symbol) {
    if (!g_ptr_array_find(mains, symbol, NULL))
        g_ptr_array_add(mains, (gpointer)symbol);
}

/* A Fortran main program has any name, and is slower to find. */
static GPtrArray *list_indexed_mains(TlIndex *index) {
    GPtrArray *mains = g_ptr_array_new();

    for (int round = 0; round < 2 && mains->len == 0; round++) {
        g_autoptr(GPtrArray) symbols =
            round == 0 ? tl_index_find_symbols(index, "main") : tl_index_list_symbols(index);
        for (guint i = 0; i < symbols->len; i++)
            if (((const TlSymbol *)symbols->pdata[i])->flags & TL_SYMBOL_MAIN)
                g_ptr_array_add(mains, symbols->pdata[i]);
    }
    g_ptr_array_sort(mains, by_file);
    return mains;
}

void tl_call_roots_find_mains(TlCode *code, const TlMeasuredCalls *measured, GPtrArray *mains) {
    g_autoptr(GPtrArray) indexed = list_indexed_mains(tl_code_get_index(code));
    GHashTableIter iterator;
    gpointer value;

    g_hash_table_iter_init(&iterator, measured->by_id);
    while (g_hash_table_iter_next(&iterator, NULL, &value))
        if (((const TlMeasured *)value)->symbol->flags & TL_SYMBOL_MAIN)
            add_main(mains, skip_fortran_main(value));
    g_ptr_array_sort(mains, by_file);
    for (guint i = 0; i < indexed->len; i++) {
        const TlSymbol *symbol = indexed->pdata[i];
        if (tl_measured_calls_find(measured, symbol->id) == NULL)
            g_ptr_array_add(mains, (gpointer)symbol);
    }
}

static gboolean may_be_way_in(const TlSymbol *symbol) {
    return tl_symbol_is_callable(symbol) && symbol->kind < TL_SYMBOL_LAMBDA &&
           (symbol->flags & (TL_SYMBOL_DEFINED | TL_SYMBOL_LIBRARY | TL_SYMBOL_PRIVATE)) ==
               TL_SYMBOL_DEFINED;
}

/* A call to a method that it overrides may reach it too. */
static gboolean is_called(TlIndex *index, const TlSymbol *symbol) {
    g_autoptr(GPtrArray) names = tl_dispatch_list_family(index, symbol, TL_RELATION_OVERRIDDEN);

    for (guint n = 0; n < names->len; n++) {
        const TlSymbol *name = names->pdata[n];
        g_autoptr(GArray) callers = tl_index_list_related(index, name->id, TL_RELATION_CALLERS);

        for (guint c = 0; c < callers->len; c++)
            if (g_array_index(callers, TlRelation, c).symbol != symbol)
                return TRUE;
    }
    return FALSE;
}

static int by_falling_callees(gconstpointer left, gconstpointer right) {
    const Candidate *a = left;
    const Candidate *b = right;

    if (a->n_callees != b->n_callees)
        return a->n_callees > b->n_callees ? -1 : 1;
    return strcmp(a->symbol->qualified, b->symbol->qualified);
}

GPtrArray *tl_call_roots_list_uncalled(TlIndex *index) {
    g_autoptr(GPtrArray) symbols = tl_index_list_symbols(index);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    GCancellable *cancellable = g_cancellable_get_current();
    GPtrArray *roots = g_ptr_array_new();

    for (guint i = 0; i < symbols->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const TlSymbol *symbol = symbols->pdata[i];
        if (!may_be_way_in(symbol) || is_called(index, symbol))
            continue;

        g_autoptr(GArray) callees = tl_index_list_related(index, symbol->id, TL_RELATION_CALLEES);
        const Candidate candidate = {symbol, callees->len};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, by_falling_callees);
    for (guint i = 0; i < candidates->len; i++)
        g_ptr_array_add(roots, (gpointer)g_array_index(candidates, Candidate, i).symbol);
    return roots;
}
