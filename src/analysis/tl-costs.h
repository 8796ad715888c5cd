/* One metric of a run's profile, summed over chosen locations for each node. Every view starts
 * here. It is counted by reference and never changes, so worker threads may share it. */
#pragma once

#include "tl-run.h"

typedef struct {
    TlRun *run;
    const TlSymbols *symbols;
    const TlProfile *profile;
    const TlMetric *metric;
    TlLocationRange locations;
    double total;
    double *totals; /* by metric, over the same locations */
    /* By node. */
    double *self;
    double *inclusive;
    double *calls;   /* meaningful on nodes with TL_NODE_COUNTED */
    double *beneath; /* or NULL; see TlMetric */
} TlCosts;

TlLocationRange tl_location_range_all(TlRun *run);

/* `metric` is of the run's profile, or of that of a range of its time. */
TlCosts *tl_costs_new(TlRun *run, const TlMetric *metric, TlLocationRange locations);
TlCosts *tl_costs_ref(TlCosts *self);
void tl_costs_unref(TlCosts *self);

/* FALSE if one of its locations is a flat track, whose calls all seem to come from the root. */
gboolean tl_costs_has_paths(const TlCosts *self);

/* By inclusive cost, then by calls. TL_NO_ID if the function has no node. */
TlNodeId tl_costs_find_costliest_node(const TlCosts *self, TlFunctionId function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlCosts, tl_costs_unref)
