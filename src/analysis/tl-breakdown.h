/* One metric over all of a run's processes or threads: a stacked bar for each. It never changes. */
#pragma once

#include "tl-costs.h"

enum {
    TL_MOST_SERIES = 12
};

typedef enum {
    TL_BARS_THREADS,
    TL_BARS_PROCESSES,
} TlBarUnit;

typedef enum {
    TL_STATISTIC_MEAN,
    TL_STATISTIC_MINIMUM,
    TL_STATISTIC_MAXIMUM,
    TL_N_STATISTICS,
} TlStatistic;

typedef enum {
    TL_EXTREME_LONGEST,
    TL_EXTREME_SHORTEST,
    TL_EXTREME_ODDEST, /* its series lie farthest from their means */
    TL_N_EXTREMES,
} TlExtreme;

typedef struct {
    double parts[TL_MOST_SERIES];
    double total;
} TlStack;

typedef struct {
    TlRun *run;
    const TlMetric *metric;
    TlBarUnit unit;
    TlFunctionId subject; /* the one function that it is about, or TL_NO_ID */

    /* Each series is a function's self cost, but for the last, which may be TL_NO_ID: all other
     * functions or, with a subject, what that calls. */
    TlFunctionId series[TL_MOST_SERIES];
    guint n_series;

    guint32 n_bars;
    TlLocationRange *locations;
    TlStack *bars;
    /* Of each series, and of the total, taken alone: the maxima may come from different bars. */
    TlStack statistics[TL_N_STATISTICS];

    /* Private. */
    double *oddness;
    guint32 *winners[TL_N_EXTREMES];
} TlBreakdown;

/* Processes where there are several, and otherwise threads. */
TlBarUnit tl_bar_unit_choose(TlRun *run);

/* Of the costliest functions for TL_NO_ID, or else of `subject` alone. */
TlBreakdown *tl_breakdown_new(TlRun *run, const TlMetric *metric, TlBarUnit unit,
                              TlFunctionId subject);
void tl_breakdown_free(TlBreakdown *self);

/* Among the bars from `first` up to `end`, in logarithmic time. */
guint32 tl_breakdown_find_extreme(const TlBreakdown *self, TlExtreme extreme, guint32 first,
                                  guint32 end);

/* The bar that holds a location. */
guint32 tl_breakdown_find_bar(const TlBreakdown *self, guint32 location);

char *tl_breakdown_dup_label(const TlBreakdown *self, guint32 bar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlBreakdown, tl_breakdown_free)
