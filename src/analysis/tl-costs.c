#include "tl-costs.h"

TlLocationRange tl_location_range_all(TlRun *run) {
    return (TlLocationRange){0, tl_run_get_n_locations(run)};
}

static double *new_node_sums(const TlProfile *profile, const double *values,
                             TlLocationRange locations) {
    double *sums = g_new0(double, profile->n_nodes);
    const guint32 end = profile->first_cell[locations.first + locations.count];

    for (guint32 c = profile->first_cell[locations.first]; values != NULL && c < end; c++)
        sums[profile->cells[c].node] += values[c];
    return sums;
}

static double *new_totals(const TlProfile *profile, TlLocationRange locations) {
    double *totals = g_new(double, profile->n_metrics);
    const guint32 end = profile->first_cell[locations.first + locations.count];

    for (guint m = 0; m < profile->n_metrics; m++) {
        double total = 0;
        for (guint32 c = profile->first_cell[locations.first]; c < end; c++)
            total += profile->metrics[m].values[c];
        totals[m] = total;
    }
    return totals;
}

TlCosts *tl_costs_new(TlRun *run, const TlMetric *metric, TlLocationRange locations) {
    const TlProfile *profile = tl_profile_ref(metric->profile);
    const TlMetric *calls = tl_profile_find_metric(profile, TL_METRIC_CALLS);
    TlCosts *self = g_atomic_rc_box_new(TlCosts);

    g_assert(locations.first + locations.count <= profile->n_locations);
    *self = (TlCosts){
        .run = g_object_ref(run),
        .symbols = tl_run_get_symbols(run),
        .profile = profile,
        .metric = metric,
        .locations = locations,
        .totals = new_totals(profile, locations),
        .self = new_node_sums(profile, metric->values, locations),
        .calls = new_node_sums(profile, calls != NULL ? calls->values : NULL, locations),
        .beneath =
            metric->beneath != NULL ? new_node_sums(profile, metric->beneath, locations) : NULL,
    };
    self->inclusive = g_memdup2(self->self, profile->n_nodes * sizeof(double));
    for (TlNodeId n = profile->n_nodes - 1; n > TL_ROOT_NODE; n--)
        self->inclusive[profile->nodes[n].parent] += self->inclusive[n];
    self->total = self->inclusive[TL_ROOT_NODE];
    return self;
}

TlCosts *tl_costs_ref(TlCosts *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_costs(gpointer data) {
    const TlCosts *self = data;
    g_free(self->totals);
    g_free(self->self);
    g_free(self->inclusive);
    g_free(self->calls);
    g_free(self->beneath);
    tl_profile_unref(self->metric->profile);
    g_object_unref(self->run);
}

void tl_costs_unref(TlCosts *self) {
    g_atomic_rc_box_release_full(self, clear_costs);
}

gboolean tl_costs_has_paths(const TlCosts *self) {
    const TlTrace *trace = tl_run_get_trace(self->run);

    for (guint32 l = 0; trace != NULL && l < self->locations.count; l++)
        if (trace->tracks[tl_run_get_track_of_location(self->run, self->locations.first + l)]
                .is_flat)
            return FALSE;
    return TRUE;
}

TlNodeId tl_costs_find_costliest_node(const TlCosts *self, TlFunctionId function) {
    TlNodeId best = TL_NO_ID;

    for (TlNodeId n = 1; n < self->profile->n_nodes; n++) {
        if (self->profile->nodes[n].function != function)
            continue;
        if (best == TL_NO_ID || self->inclusive[n] > self->inclusive[best] ||
            (self->inclusive[n] == self->inclusive[best] && self->calls[n] > self->calls[best]))
            best = n;
    }
    return best;
}
