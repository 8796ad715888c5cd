#include "tl-summary.h"

enum {
    OUTSIDE,
    BELOW,
    OWN
};

static guint8 *new_members(const TlSymbols *symbols, TlPart part) {
    const guint32 n_functions = tl_symbols_get_n_functions(symbols);
    guint8 *is_member = g_new0(guint8, n_functions);
    const char *name = part.name != NULL ? tl_symbols_find_string(symbols, part.name) : NULL;

    if (part.kind == TL_PART_FUNCTION)
        is_member[part.id] = TRUE;
    for (guint i = 0; i < part.n_functions; i++)
        is_member[part.functions[i]] = TRUE;
    for (TlFunctionId f = 0; name != NULL && f < n_functions; f++) {
        const TlFunction *function = tl_symbols_get_function(symbols, f);
        is_member[f] = name == (part.kind == TL_PART_CLASS ? function->class_name : function->file);
    }
    return is_member;
}

/* A function called from two lines has two nodes, but the same functions lead to both. */
static void mark_path(guint8 *places, const TlNode *nodes, TlNodeId path) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(TlFunctionId));
    g_autoptr(GArray) reached = g_array_new(FALSE, TRUE, sizeof(TlNodeId));
    guint level = 0;

    for (TlNodeId n = path; n != TL_ROOT_NODE; n = nodes[n].parent)
        g_array_append_val(steps, nodes[n].function);
    g_array_set_size(reached, 1);

    for (guint step = steps->len; step > 0; step--) {
        for (const guint level_end = reached->len; level < level_end; level++) {
            const TlNodeId parent = g_array_index(reached, TlNodeId, level);
            for (TlNodeId n = parent + 1; n < nodes[parent].end; n = nodes[n].end)
                if (nodes[n].function == g_array_index(steps, TlFunctionId, step - 1))
                    g_array_append_val(reached, n);
        }
    }
    for (; level < reached->len; level++)
        places[g_array_index(reached, TlNodeId, level)] = OWN;
}

static guint8 *new_places(TlSummary *self, const TlCosts *costs, TlPart part) {
    const TlProfile *profile = costs->profile;
    g_autofree guint8 *is_member = new_members(costs->symbols, part);
    guint8 *places = g_new0(guint8, profile->n_nodes);
    TlNodeId covered_until = TL_ROOT_NODE;

    if (part.kind == TL_PART_PATH)
        mark_path(places, profile->nodes, part.id);
    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        const TlNode *node = &profile->nodes[n];
        if (places[n] != OWN && !is_member[node->function]) {
            places[n] = n < covered_until ? BELOW : OUTSIDE;
            continue;
        }
        places[n] = OWN;
        covered_until = MAX(covered_until, node->end);
        if (costs->inclusive[n] != 0 || costs->calls[n] != 0) {
            self->flags |= node->flags;
            self->has_sampled |= !(node->flags & (TL_NODE_COUNTED | TL_NODE_INLINED));
        }
    }
    return places;
}

static void add(TlSum *sum, guint8 place, const TlMetric *metric, guint32 cell) {
    sum->inclusive += metric->values[cell];
    if (place != OWN)
        return;
    sum->self += metric->values[cell];
    if (metric->beneath != NULL)
        sum->inclusive += metric->beneath[cell];
}

static void add_location(TlSummary *self, const TlCosts *costs, const guint8 *places, guint32 l) {
    const TlProfile *profile = costs->profile;
    const TlCell *cells = profile->cells;
    const guint32 end = profile->first_cell[l + 1];
    const gboolean is_chosen =
        l >= costs->locations.first && l < costs->locations.first + costs->locations.count;

    for (guint32 c = profile->first_cell[l]; c < end; c++) {
        const guint8 place = places[cells[c].node];
        if (place == OUTSIDE)
            continue;
        add(&self->by_location[l], place, costs->metric, c);
        for (guint m = 0; is_chosen && m < profile->n_metrics; m++)
            add(&self->by_metric[m], place, &profile->metrics[m], c);
    }
}

TlSummary *tl_summary_new(const TlCosts *costs, TlPart part) {
    const TlProfile *profile = costs->profile;
    TlSummary *self = g_new0(TlSummary, 1);
    g_autofree guint8 *places = new_places(self, costs, part);

    self->by_metric = g_new0(TlSum, profile->n_metrics);
    self->by_location = g_new0(TlSum, profile->n_locations);
    for (guint32 l = 0; l < profile->n_locations; l++)
        add_location(self, costs, places, l);
    return self;
}

void tl_summary_free(TlSummary *self) {
    g_free(self->by_metric);
    g_free(self->by_location);
    g_free(self);
}
