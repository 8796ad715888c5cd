#include "tl-symbol-costs.h"

/* Functions that have one symbol, or one class. */
typedef struct {
    GHashTable *members; /* from its id to one of its functions, plus one */
    TlFlat *flat;
} Grouping;

struct TlSymbolCosts {
    Grouping symbols;
    Grouping classes;
};

static Grouping group(TlCode *code, TlCosts *costs, gboolean by_class) {
    const guint32 count = tl_symbols_get_n_functions(costs->symbols);
    g_autofree guint32 *group_ids = g_new(guint32, count);
    Grouping grouping = {g_hash_table_new(NULL, NULL)};

    for (TlFunctionId f = 0; f < count; f++) {
        const TlSymbol *symbol = tl_code_get_symbol_of(code, f);
        const TlSymbol *head = by_class ? tl_code_get_class_of(code, symbol) : symbol;
        gpointer key = GSIZE_TO_POINTER(head != NULL ? head->id : 0);

        if (!g_hash_table_contains(grouping.members, key))
            g_hash_table_insert(grouping.members, key, GUINT_TO_POINTER(f + 1));
        group_ids[f] = GPOINTER_TO_UINT(g_hash_table_lookup(grouping.members, key)) - 1;
    }
    grouping.flat =
        tl_flat_new_for_groups(costs, by_class ? TL_GROUP_CLASS : TL_GROUP_FUNCTION, group_ids);
    return grouping;
}

TlSymbolCosts *tl_symbol_costs_new(TlCode *code, TlCosts *costs) {
    TlSymbolCosts *self = g_atomic_rc_box_new(TlSymbolCosts);

    *self = (TlSymbolCosts){group(code, costs, FALSE), group(code, costs, TRUE)};
    return self;
}

TlSymbolCosts *tl_symbol_costs_ref(TlSymbolCosts *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_costs(gpointer data) {
    const TlSymbolCosts *self = data;

    g_hash_table_unref(self->symbols.members);
    g_hash_table_unref(self->classes.members);
    tl_flat_unref(self->symbols.flat);
    tl_flat_unref(self->classes.flat);
}

void tl_symbol_costs_unref(TlSymbolCosts *self) {
    g_atomic_rc_box_release_full(self, clear_costs);
}

static const TlFlatRow *find(const Grouping *grouping, TlSymbolId id) {
    return tl_flat_find(
        grouping->flat,
        GPOINTER_TO_UINT(g_hash_table_lookup(grouping->members, GSIZE_TO_POINTER(id))) - 1);
}

const TlFlatRow *tl_symbol_costs_find(const TlSymbolCosts *self, TlSymbolId id) {
    return id == 0 ? NULL : find(&self->symbols, id) ?: find(&self->classes, id);
}
