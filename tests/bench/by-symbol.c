/* by-symbol RUN: each function's share of the CPU time, with inlined code counted for the function
 * that holds it, as perf does. */
#include "tl-costs.h"
#include "tl-formats.h"

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TlRun) run = argc == 2 ? tl_formats_read(argv[1], NULL, &error) : NULL;
    if (run == NULL) {
        g_printerr("%s\n", error != NULL ? error->message : "Usage: by-symbol RUN");
        return 1;
    }

    const TlProfile *profile = tl_run_get_profile(run);
    g_autoptr(TlCosts) costs = tl_costs_new(run, tl_profile_find_metric(profile, TL_METRIC_CPU),
                                            tl_location_range_all(run));
    const guint32 n_functions = tl_symbols_get_n_functions(costs->symbols);
    g_autofree double *seconds = g_new0(double, n_functions);

    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        const TlNode *holder = &profile->nodes[n];
        while (holder->flags & TL_NODE_INLINED)
            holder = &profile->nodes[holder->parent];
        seconds[holder->function] += costs->self[n];
    }
    for (TlFunctionId f = 0; f < n_functions; f++)
        if (seconds[f] > 0)
            g_print("%f\t%s\n", 100 * seconds[f] / costs->total,
                    tl_symbols_get_function(costs->symbols, f)->name);
    return 0;
}
