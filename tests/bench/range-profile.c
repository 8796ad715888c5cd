/* range-profile TRACE: prints the median and the longest time, in seconds, that it takes to turn a
 * range of time into the table that the Profile tool shows. */
#include "tl-flat.h"
#include "tl-formats.h"

#include <math.h>

enum {
    N_RANGES = 41
};

static int by_size(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_range(TlRun *run, TlTimeRange range) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(TlProfile) profile = tl_run_new_range_profile(run, range);
    g_autoptr(TlCosts) costs = tl_costs_new(run, profile->metrics, tl_location_range_all(run));
    g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);

    return g_timer_elapsed(timer, NULL);
}

int main(int argc, char **argv) {
    g_autoptr(TlRun) run = argc == 2 ? tl_formats_read(argv[1], NULL, NULL) : NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double seconds[N_RANGES];

    if (run == NULL || tl_run_get_trace(run) == NULL || tl_run_get_profile(run) == NULL) {
        g_printerr("Usage: range-profile TRACE, of a trace with states\n");
        return 2;
    }

    const TlTimeRange all = tl_run_get_trace(run)->facts->activity;
    for (int i = 0; i < N_RANGES; i++) {
        const double length = (all.to - all.from) * pow(g_rand_double(random), 2);
        const double from = g_rand_double_range(random, all.from, all.to - length);
        seconds[i] = time_range(run, (TlTimeRange){from, from + length});
    }
    qsort(seconds, N_RANGES, sizeof *seconds, by_size);
    g_print("%f %f\n", seconds[N_RANGES / 2], seconds[N_RANGES - 1]);
    return 0;
}
