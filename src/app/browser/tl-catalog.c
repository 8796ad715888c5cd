#include "tl-catalog.h"

TlCategory tl_catalog_get_category(const TlSymbol *symbol) {
    if (tl_symbol_is_callable(symbol))
        return TL_CATEGORY_FUNCTIONS;
    if (symbol->kind == TL_SYMBOL_CLASS)
        return TL_CATEGORY_CLASSES;
    return symbol->kind == TL_SYMBOL_FILE ? TL_CATEGORY_FILES : TL_N_CATEGORIES;
}

const TlFlatRow *tl_catalog_find_cost(const TlCatalog *self, TlSymbolId id) {
    return self->symbol_costs != NULL ? tl_symbol_costs_find(self->symbol_costs, id) : NULL;
}

static TlCatalogEntry *get_last(GArray *category) {
    return category->len > 0 ? &g_array_index(category, TlCatalogEntry, category->len - 1) : NULL;
}

static void add(TlCatalog *self, const TlSymbol *symbol, guint32 place) {
    GArray *category = self->categories[tl_catalog_get_category(symbol)];
    TlCatalogEntry *before = get_last(category);
    TlCatalogEntry entry = {symbol->id, symbol, .cost = tl_catalog_find_cost(self, symbol->id),
                            .place = place, .is_library = (symbol->flags & TL_SYMBOL_LIBRARY) != 0};

    /* A run also names functions in which it saw nothing, such as `_start`. */
    if ((symbol->flags & TL_SYMBOL_MEASURED) && tl_symbol_is_callable(symbol) && entry.cost == NULL)
        return;
    if (before != NULL && g_str_equal(before->symbol->qualified, symbol->qualified)) {
        entry.namesake = before->symbol;
        if (before->namesake == NULL || g_str_equal(before->symbol->signature, symbol->signature))
            before->namesake = symbol;
    }
    g_array_append_val(category, entry);
}

static void add_measured_file(TlCatalog *self, const TlFunction *function) {
    const char *slash = strrchr(function->file, '/');
    const char *name = slash != NULL ? slash + 1 : function->file;
    const TlSymbol file = {tl_symbol_id_of_file(function->file),
                           .kind = TL_SYMBOL_FILE,
                           .flags =
                               TL_SYMBOL_MEASURED | (function->is_system ? TL_SYMBOL_LIBRARY : 0),
                           .name = name,
                           .qualified = name,
                           .signature = "",
                           .type = "",
                           .file = function->file};
    TlSymbol *symbol = g_memdup2(&file, sizeof file);

    g_ptr_array_add(self->measured_files, symbol);
    add(self, symbol, TL_NO_ID);
}

static int by_name(gconstpointer left, gconstpointer right) {
    return g_ascii_strcasecmp(((const TlCatalogEntry *)left)->symbol->qualified,
                              ((const TlCatalogEntry *)right)->symbol->qualified);
}

static void add_file_costs(TlCatalog *self) {
    GArray *files = self->categories[TL_CATEGORY_FILES];
    g_autoptr(GHashTable) costs = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint32 r = 0; r < self->file_costs->n_rows; r++) {
        TlFlatRow *row = &self->file_costs->rows[r];
        if (row->group == NULL)
            continue;
        g_hash_table_insert(costs, (gpointer)row->group, row);
        if (tl_index_find_file(tl_code_get_index(self->code), row->group) == NULL)
            add_measured_file(self, tl_symbols_get_function(self->costs->symbols, row->function));
    }
    for (guint i = 0; i < files->len; i++) {
        TlCatalogEntry *entry = &g_array_index(files, TlCatalogEntry, i);
        entry->cost = g_hash_table_lookup(costs, entry->symbol->file);
    }
    g_array_sort(files, by_name);
}

TlCatalog *tl_catalog_new(TlCode *code, TlCosts *costs) {
    TlCatalog *self = g_atomic_rc_box_new0(TlCatalog);
    const GPtrArray *symbols = tl_code_get_symbols(code);

    self->code = tl_code_ref(code);
    self->measured_files = g_ptr_array_new_with_free_func(g_free);
    if (costs != NULL) {
        self->costs = tl_costs_ref(costs);
        self->symbol_costs = tl_symbol_costs_new(code, costs);
        self->file_costs = tl_flat_new(costs, TL_GROUP_FILE);
    }
    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
        self->categories[category] = g_array_new(FALSE, FALSE, sizeof(TlCatalogEntry));
    for (guint32 i = 0; i < symbols->len; i++)
        if (tl_catalog_get_category(symbols->pdata[i]) != TL_N_CATEGORIES)
            add(self, symbols->pdata[i], i);
    if (costs != NULL)
        add_file_costs(self);
    return self;
}

TlCatalog *tl_catalog_ref(TlCatalog *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_catalog(gpointer data) {
    TlCatalog *self = data;

    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
        g_array_unref(self->categories[category]);
    g_ptr_array_unref(self->measured_files);
    g_clear_pointer(&self->file_costs, tl_flat_unref);
    g_clear_pointer(&self->symbol_costs, tl_symbol_costs_unref);
    g_clear_pointer(&self->costs, tl_costs_unref);
    tl_code_unref(self->code);
}

void tl_catalog_unref(TlCatalog *self) {
    g_atomic_rc_box_release_full(self, clear_catalog);
}
