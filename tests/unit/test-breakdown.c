/* The breakdown against a flat profile of each bar. */
#include "synthetic-run.h"
#include "tl-breakdown.h"
#include "tl-flat.h"

#include <math.h>

enum {
    N_SEEDS = 30
};

#define TOLERANCE 1e-9

static void check_bar(const TlBreakdown *bars, guint32 bar) {
    g_autoptr(TlCosts) costs = tl_costs_new(bars->run, bars->metric, bars->locations[bar]);
    g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
    const double total =
        bars->subject != TL_NO_ID ? tl_flat_find(flat, bars->subject)->inclusive : costs->total;
    double rest = total;

    g_assert_cmpfloat_with_epsilon(bars->bars[bar].total, total, TOLERANCE);
    for (guint s = 0; s < bars->n_series; s++) {
        const double part =
            bars->series[s] != TL_NO_ID ? tl_flat_find(flat, bars->series[s])->self : rest;
        g_assert_cmpfloat_with_epsilon(bars->bars[bar].parts[s], part, TOLERANCE);
        rest -= part;
    }
    g_assert_cmpfloat_with_epsilon(rest, 0, TOLERANCE);
    for (guint32 i = 0; i < bars->locations[bar].count; i++)
        g_assert_cmpuint(tl_breakdown_find_bar(bars, bars->locations[bar].first + i), ==, bar);
}

static void check_statistics(const TlBreakdown *bars) {
    for (guint s = 0; s < bars->n_series; s++) {
        double sum = 0;
        double least = INFINITY;
        double most = 0;
        for (guint32 b = 0; b < bars->n_bars; b++) {
            sum += bars->bars[b].parts[s];
            least = fmin(least, bars->bars[b].parts[s]);
            most = fmax(most, bars->bars[b].parts[s]);
        }
        g_assert_cmpfloat_with_epsilon(bars->statistics[TL_STATISTIC_MEAN].parts[s],
                                       sum / bars->n_bars, TOLERANCE);
        g_assert_cmpfloat(bars->statistics[TL_STATISTIC_MINIMUM].parts[s], ==, least);
        g_assert_cmpfloat(bars->statistics[TL_STATISTIC_MAXIMUM].parts[s], ==, most);
    }
}

static void check_extremes(const TlBreakdown *bars) {
    for (guint32 first = 0; first < bars->n_bars; first++) {
        guint32 longest = first;
        guint32 shortest = first;
        for (guint32 last = first; last < bars->n_bars; last++) {
            longest = bars->bars[last].total > bars->bars[longest].total ? last : longest;
            shortest = bars->bars[last].total < bars->bars[shortest].total ? last : shortest;
            g_assert_cmpuint(tl_breakdown_find_extreme(bars, TL_EXTREME_LONGEST, first, last + 1),
                             ==, longest);
            g_assert_cmpuint(tl_breakdown_find_extreme(bars, TL_EXTREME_SHORTEST, first, last + 1),
                             ==, shortest);
        }
    }
}

static void test_breakdown(gconstpointer data) {
    const TlBarUnit unit = GPOINTER_TO_INT(data);

    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        const SyntheticShape shape = {seed, 2 + seed, 1 + seed % 7, 1 + seed % 4};
        g_autoptr(TlRun) run = synthetic_run_new(shape);
        const TlFunctionId subjects[] = {TL_NO_ID, seed / 2};

        for (gsize i = 0; i < G_N_ELEMENTS(subjects); i++) {
            g_autoptr(TlBreakdown) bars =
                tl_breakdown_new(run, tl_run_get_profile(run)->metrics, unit, subjects[i]);
            g_assert_cmpuint(bars->n_bars, ==,
                             shape.n_processes * (unit == TL_BARS_THREADS ? shape.n_threads : 1));
            for (guint32 bar = 0; bar < bars->n_bars; bar++)
                check_bar(bars, bar);
            check_statistics(bars);
            check_extremes(bars);
        }
    }
}

static void test_series_are_the_costliest(void) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){1, 100, 3, 2});
    const TlMetric *metric = tl_run_get_profile(run)->metrics;
    g_autoptr(TlCosts) costs = tl_costs_new(run, metric, tl_location_range_all(run));
    g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
    g_autoptr(TlBreakdown) bars = tl_breakdown_new(run, metric, TL_BARS_THREADS, TL_NO_ID);

    g_assert_cmpuint(bars->n_series, ==, TL_MOST_SERIES);
    for (guint s = 0; s + 1 < bars->n_series; s++)
        g_assert_cmpuint(bars->series[s], ==, flat->rows[s].function);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/breakdown/threads", GINT_TO_POINTER(TL_BARS_THREADS), test_breakdown);
    g_test_add_data_func("/breakdown/processes", GINT_TO_POINTER(TL_BARS_PROCESSES),
                         test_breakdown);
    g_test_add_func("/breakdown/series-are-the-costliest", test_series_are_the_costliest);
    return g_test_run();
}
