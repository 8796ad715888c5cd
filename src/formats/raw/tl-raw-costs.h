/* Shares out a thread's measured time among the places where it was seen.
 *
 * The clocks give totals: the thread's CPU time, and the wall time of each timed function with
 * whatever it calls that is not timed. Samples only say how each total divides. */
#pragma once

#include "tl-raw-observations.h"

typedef struct {
    TlProfileBuilder *builder;
    guint wall, cpu, calls, idle; /* the metrics */
    double overhead;              /* wall time in the recorder, which no function is charged */
} TlRawCosts;

/* Adds the metrics to the builder. */
TlRawCosts tl_raw_costs_start(TlProfileBuilder *builder);
void tl_raw_costs_add_thread(TlRawCosts *self, const TlObservedThread *thread, guint32 location);
