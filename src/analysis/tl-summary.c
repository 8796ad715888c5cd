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
    for (TlFunctionId f = 0; name != NULL && f < n_functions; f++) {
        const TlFunction *function = tl_symbols_get_function(symbols, f);
        is_member[f] = name == (part.kind == TL_PART_CLASS ? function->class_name : function->file);
    }
    return is_member;
}

static guint8 *new_places(TlSummary *self, const TlCosts *costs, TlPart part) {
    const TlProfile *profile = costs->profile;
    g_autofree guint8 *is_member = new_members(costs->symbols, part);
    guint8 *places = g_new0(guint8, profile->n_nodes);
    TlNodeId covered_until = TL_ROOT_NODE;

    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        const TlNode *node = &profile->nodes[n];
        if (part.kind == TL_PART_PATH ? n != part.id : !is_member[node->function]) {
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

static void add(TlSum *sum, guint8 place, double value) {
    sum->inclusive += value;
    if (place == OWN)
        sum->self += value;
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
        add(&self->by_location[l], place, costs->metric->values[c]);
        for (guint m = 0; is_chosen && m < profile->n_metrics; m++)
            add(&self->by_metric[m], place, profile->metrics[m].values[c]);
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
