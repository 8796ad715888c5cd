#include "tl-file-shares.h"

static double *find_or_add(GHashTable *costs, const char *path) {
    double *cost = g_hash_table_lookup(costs, path);

    if (cost == NULL) {
        cost = g_new0(double, 1);
        g_hash_table_insert(costs, g_strdup(path), cost);
    }
    return cost;
}

static void add_to_folders(GHashTable *costs, const char *file, double cost) {
    g_autofree char *folder = g_strdup(file);

    for (char *slash = NULL; (slash = strrchr(folder, '/')) != NULL;) {
        *slash = '\0';
        *find_or_add(costs, folder) += cost;
    }
}

static int by_falling_cost(gconstpointer left, gconstpointer right, gpointer self) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    const double lead = tl_file_shares_get_cost(self, a) - tl_file_shares_get_cost(self, b);

    if (lead == 0)
        return strcmp(a, b);
    return lead > 0 ? -1 : 1;
}

TlFileShares *tl_file_shares_new(const TlFlat *flat) {
    TlFileShares *self = g_new0(TlFileShares, 1);

    self->costs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->files = g_ptr_array_new_with_free_func(g_free);
    if (flat == NULL)
        return self;

    /* The run's paths are interned, so most functions need no string hashed. */
    g_autoptr(GHashTable) by_address = g_hash_table_new(NULL, NULL);
    const TlSymbols *symbols = flat->costs->symbols;
    for (TlFunctionId f = 0; f < tl_symbols_get_n_functions(symbols); f++) {
        const TlFunction *function = tl_symbols_get_function(symbols, f);
        const TlFlatRow *row = tl_flat_find(flat, f);
        if (function->file == NULL || function->is_system)
            continue;

        double *cost = g_hash_table_lookup(by_address, function->file);
        if (cost == NULL) {
            cost = find_or_add(self->costs, function->file);
            g_hash_table_insert(by_address, (gpointer)function->file, cost);
            g_ptr_array_add(self->files, g_strdup(function->file));
        }
        *cost += row != NULL ? row->self : 0;
    }

    g_ptr_array_sort_with_data(self->files, by_falling_cost, self);
    for (guint i = 0; i < self->files->len; i++) {
        const char *file = g_ptr_array_index(self->files, i);
        add_to_folders(self->costs, file, tl_file_shares_get_cost(self, file));
    }
    self->total = flat->costs->total;
    return self;
}

void tl_file_shares_free(TlFileShares *self) {
    g_hash_table_unref(self->costs);
    g_ptr_array_unref(self->files);
    g_free(self);
}

double tl_file_shares_get_cost(const TlFileShares *self, const char *path) {
    const double *cost = g_hash_table_lookup(self->costs, path);
    return cost != NULL ? *cost : 0;
}
