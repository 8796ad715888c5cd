#include "tl-flat.h"

#include "tl-tally.h"

#include <math.h>

static const char *group_of(const TlFunction *function, TlGrouping grouping) {
    switch (grouping) {
    case TL_GROUP_CLASS:
        return function->class_name;
    case TL_GROUP_NAMESPACE:
        return function->namespace_name;
    case TL_GROUP_FILE:
        return function->file;
    case TL_GROUP_MODULE:
        return function->module;
    default:
        return NULL;
    }
}

/* Fills in each function's group, and returns the number of groups. */
static guint32 number_groups(const TlSymbols *symbols, TlGrouping grouping, guint32 *group_ids) {
    const guint32 n_functions = tl_symbols_get_n_functions(symbols);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);

    for (TlFunctionId f = 0; f < n_functions; f++) {
        group_ids[f] = f;
        if (grouping == TL_GROUP_FUNCTION)
            continue;
        gpointer name = (gpointer)group_of(tl_symbols_get_function(symbols, f), grouping);
        if (!g_hash_table_contains(known, name))
            g_hash_table_insert(known, name, GUINT_TO_POINTER(g_hash_table_size(known)));
        group_ids[f] = GPOINTER_TO_UINT(g_hash_table_lookup(known, name));
    }
    return grouping == TL_GROUP_FUNCTION ? n_functions : g_hash_table_size(known);
}

static void tally_nodes(const TlCosts *costs, const guint32 *group_ids, TlTally *tallies) {
    const TlNode *nodes = costs->profile->nodes;

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        if (costs->inclusive[n] != 0 || costs->calls[n] != 0 ||
            (costs->beneath != NULL && costs->beneath[n] != 0))
            tl_tally_add(&tallies[group_ids[nodes[n].function]], costs, n);
        if (costs->calls[n] == 0)
            continue;
        /* A call made by inlined code is also a call made by the function that holds it. */
        guint32 last_group = TL_NO_ID;
        for (TlNodeId caller = nodes[n].parent; caller != TL_ROOT_NODE;
             caller = nodes[caller].parent) {
            if (group_ids[nodes[caller].function] != last_group) {
                last_group = group_ids[nodes[caller].function];
                tallies[last_group].row.child_calls += costs->calls[n];
            }
            if (!(nodes[caller].flags & TL_NODE_INLINED))
                break;
        }
    }
}

static void choose_members(const TlFlat *self, const guint32 *group_ids, TlTally *tallies) {
    const TlCosts *costs = self->costs;
    const guint32 n_functions = tl_symbols_get_n_functions(costs->symbols);
    g_autofree double *own = g_new0(double, n_functions);

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++)
        own[costs->profile->nodes[n].function] += costs->self[n];
    for (TlFunctionId f = 0; f < n_functions; f++) {
        TlFlatRow *row = &tallies[group_ids[f]].row;
        if (row->function == TL_NO_ID || own[f] > own[row->function]) {
            row->function = f;
            row->group = group_of(tl_symbols_get_function(costs->symbols, f), self->grouping);
        }
    }
}

static int by_falling_cost(gconstpointer left, gconstpointer right) {
    const TlFlatRow *a = &(*(const TlTally *const *)left)->row;
    const TlFlatRow *b = &(*(const TlTally *const *)right)->row;

    if (a->self != b->self)
        return a->self > b->self ? -1 : 1;
    if (a->inclusive != b->inclusive)
        return a->inclusive > b->inclusive ? -1 : 1;
    return a->function < b->function ? -1 : 1;
}

/* Takes `group_ids`. */
static TlFlat *new_flat(TlCosts *costs, TlGrouping grouping, guint32 *group_ids, guint32 n_groups) {
    const guint32 n_functions = tl_symbols_get_n_functions(costs->symbols);
    TlFlat *self = g_atomic_rc_box_new0(TlFlat);
    self->costs = tl_costs_ref(costs);
    self->grouping = grouping;

    g_autofree TlTally *tallies = g_new0(TlTally, n_groups);
    g_autofree guint32 *row_of_group = g_new0(guint32, n_groups);
    for (guint32 g = 0; g < n_groups; g++) {
        tallies[g] = (TlTally){.row.function = TL_NO_ID};
        row_of_group[g] = TL_NO_ID;
    }
    tally_nodes(costs, group_ids, tallies);
    choose_members(self, group_ids, tallies);

    g_autoptr(GPtrArray) order = g_ptr_array_sized_new(n_groups);
    for (guint32 g = 0; g < n_groups; g++)
        if (tallies[g].covered_until != 0)
            g_ptr_array_add(order, &tallies[g]);
    g_ptr_array_sort(order, by_falling_cost);

    self->n_rows = order->len;
    self->rows = g_new(TlFlatRow, self->n_rows);
    for (guint32 r = 0; r < self->n_rows; r++) {
        const TlTally *tally = g_ptr_array_index(order, r);
        row_of_group[tally - tallies] = r;
        self->rows[r] = tally->row;
        self->rows[r].is_estimate = tl_tally_is_estimate(tally, costs->metric);
        /* Without call paths, a group's members may lie in each other. */
        if (costs->beneath != NULL && grouping != TL_GROUP_FUNCTION) {
            self->rows[r].inclusive = MIN(tally->row.inclusive, costs->total);
            self->rows[r].is_estimate = TRUE;
        }
    }

    self->row_of_function = group_ids;
    for (TlFunctionId f = 0; f < n_functions; f++)
        self->row_of_function[f] = row_of_group[group_ids[f]];
    return self;
}

TlFlat *tl_flat_new(TlCosts *costs, TlGrouping grouping) {
    guint32 *group_ids = g_new0(guint32, tl_symbols_get_n_functions(costs->symbols));
    return new_flat(costs, grouping, group_ids, number_groups(costs->symbols, grouping, group_ids));
}

TlFlat *tl_flat_new_for_groups(TlCosts *costs, TlGrouping grouping, const guint32 *group_ids) {
    const guint32 n_functions = tl_symbols_get_n_functions(costs->symbols);
    return new_flat(costs, grouping, g_memdup2(group_ids, n_functions * sizeof *group_ids),
                    n_functions);
}

TlFlat *tl_flat_ref(TlFlat *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_flat(gpointer data) {
    const TlFlat *self = data;
    tl_costs_unref(self->costs);
    g_free(self->rows);
    g_free(self->row_of_function);
}

void tl_flat_unref(TlFlat *self) {
    g_atomic_rc_box_release_full(self, clear_flat);
}

const TlFlatRow *tl_flat_find(const TlFlat *self, TlFunctionId function) {
    if (function == TL_NO_ID || self->row_of_function[function] == TL_NO_ID)
        return NULL;
    return &self->rows[self->row_of_function[function]];
}

TlFunctionId tl_flat_find_hot_spot(const TlFlat *self) {
    for (guint32 r = 0; r < self->n_rows; r++) {
        const TlFunction *f = tl_symbols_get_function(self->costs->symbols, self->rows[r].function);
        if (!f->is_system && f->file != NULL)
            return self->rows[r].function;
    }
    return self->n_rows > 0 ? self->rows[0].function : TL_NO_ID;
}

double tl_flat_row_per_call(const TlFlatRow *row) {
    return row->calls > 0 ? row->counted_inclusive / row->calls : NAN;
}
