/* One metric of a run's profile, summed over chosen locations for each node. Every view starts
 * here. It is counted by reference and never changes, so worker threads may share it. */
#pragma once

#include "tl-run.h"

/* A stretch of the run's list of locations: one thread, one process, or all. */
typedef struct {
    guint32 first;
    guint32 count;
} TlLocationRange;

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
    double *calls; /* meaningful on nodes with TL_NODE_COUNTED */
} TlCosts;

TlLocationRange tl_location_range_all(TlRun *run);

/* The run must have a profile, and `metric` must be one of its metrics. */
TlCosts *tl_costs_new(TlRun *run, const TlMetric *metric, TlLocationRange locations);
TlCosts *tl_costs_ref(TlCosts *self);
void tl_costs_unref(TlCosts *self);

/* By inclusive cost, then by calls. TL_NO_ID if the function has no node. */
TlNodeId tl_costs_find_costliest_node(const TlCosts *self, TlFunctionId function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlCosts, tl_costs_unref)
