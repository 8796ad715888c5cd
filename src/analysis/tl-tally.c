#include "tl-tally.h"

/* A row is an estimate once this share of its cost is. */
#define ESTIMATE_SHARE 0.01

void tl_tally_add(TlTally *self, const TlCosts *costs, TlNodeId n) {
    const TlNode *node = &costs->profile->nodes[n];
    const double inclusive = costs->inclusive[n] + (costs->beneath != NULL ? costs->beneath[n] : 0);

    self->row.self += costs->self[n];
    self->row.calls += costs->calls[n];
    self->row.has_calls |= (node->flags & TL_NODE_COUNTED) != 0;
    self->row.is_inlined |= (node->flags & TL_NODE_INLINED) != 0;
    self->is_throttled |= (node->flags & TL_NODE_THROTTLED) != 0;

    if (n >= self->covered_until) {
        self->covered_until = node->end;
        self->row.inclusive += inclusive;
        if (tl_metric_is_estimate_at(costs->metric, node))
            self->estimated += inclusive;
    }
    if (n >= self->counted_until && (node->flags & TL_NODE_COUNTED)) {
        self->counted_until = node->end;
        self->row.counted_inclusive += inclusive;
    }
}

gboolean tl_tally_is_estimate(const TlTally *self, const TlMetric *metric) {
    if (metric->accuracy != TL_ACCURACY_BY_NODE)
        return metric->accuracy == TL_ACCURACY_ESTIMATE;
    return self->is_throttled || self->estimated > ESTIMATE_SHARE * self->row.inclusive;
}
