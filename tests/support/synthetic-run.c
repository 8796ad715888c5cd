#include "synthetic-run.h"

#include "tl-profile-builder.h"
#include "tl-run-store.h"

#include <math.h>

enum {
    FUNCTIONS_A_FILE = 20,
    LINES_A_FUNCTION = 10
};

static void add_functions(TlSymbols *symbols, guint32 count) {
    static const char *const spaces[] = {"solver", "mesh", "io", "physics::hydro"};
    static const char *const verbs[] = {"apply", "reduce", "exchange", "assemble", "update"};

    for (guint32 f = 0; f < count; f++) {
        const guint32 unit = f / FUNCTIONS_A_FILE;
        g_autofree char *file = g_strdup_printf("/synthetic/unit%u.cc", unit);
        g_autofree char *name = g_strdup_printf(
            "%s::Unit%u<%s>::%s%u(std::vector<double, std::allocator<double> > const&, int)",
            spaces[unit % G_N_ELEMENTS(spaces)], unit,
            f % 3 == 0 ? "std::map<int, double, std::less<int> >" : "double",
            verbs[f % G_N_ELEMENTS(verbs)], f);
        const TlFunction function = {
            .key = f == 0 ? "main" : name,
            .name = f == 0 ? "main" : name,
            .file = file,
            .line = 1 + f % FUNCTIONS_A_FILE * LINES_A_FUNCTION,
            .module = unit % 2 == 0 ? "/synthetic/program" : "/synthetic/libunits.so",
            .namespace_depth = -1,
        };
        tl_symbols_add_function(symbols, &function);
    }
}

static TlLineId pick_line(TlSymbols *symbols, TlFunctionId id, GRand *random) {
    const TlFunction *function = tl_symbols_get_function(symbols, id);
    return tl_symbols_add_line(symbols, function->file,
                               function->line + g_rand_int_range(random, 1, LINES_A_FUNCTION));
}

static GArray *add_nodes(TlProfileBuilder *builder, TlSymbols *symbols, GRand *random) {
    static const TlNodeFlags kinds[] = {
        TL_NODE_COUNTED | TL_NODE_TIMED, TL_NODE_COUNTED | TL_NODE_TIMED,
        TL_NODE_COUNTED | TL_NODE_TIMED | TL_NODE_THROTTLED, TL_NODE_INLINED};
    const gint32 n_functions = (gint32)tl_symbols_get_n_functions(symbols);
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(TlNodeId));
    TlNodeId node = tl_profile_builder_enter(builder, TL_ROOT_NODE, 0, TL_NO_ID, kinds[0]);

    g_array_append_val(nodes, node);
    for (gint32 i = 1; i < 2 * n_functions; i++) {
        const TlNodeId parent = g_array_index(nodes, TlNodeId, g_rand_int_range(random, 0, i));
        const TlFunctionId function =
            i < n_functions ? i : g_rand_int_range(random, 0, n_functions);
        const TlLineId line =
            pick_line(symbols, tl_profile_builder_get_node(builder, parent)->function, random);
        node = tl_profile_builder_enter(builder, parent, function, line,
                                        kinds[function % G_N_ELEMENTS(kinds)]);
        g_array_append_val(nodes, node);
    }
    return nodes;
}

TlRun *synthetic_run_new(SyntheticShape shape) {
    g_autoptr(GRand) random = g_rand_new_with_seed(shape.seed);
    g_autoptr(TlProfileBuilder) builder = tl_profile_builder_new();
    TlRun *run = tl_run_new(TL_RUN_FORMAT, NULL);
    TlSymbols *symbols = tl_run_get_symbols(run);
    const guint wall = tl_profile_builder_add_metric(builder, TL_METRIC_WALL, "Wall time",
                                                     TL_UNIT_SECONDS, TL_ACCURACY_BY_NODE);
    const guint cpu = tl_profile_builder_add_metric(builder, TL_METRIC_CPU, "CPU time",
                                                    TL_UNIT_SECONDS, TL_ACCURACY_ESTIMATE);
    const guint calls = tl_profile_builder_add_metric(builder, TL_METRIC_CALLS, "Calls", "calls",
                                                      TL_ACCURACY_EXACT);

    add_functions(symbols, shape.n_functions);
    g_autoptr(GArray) nodes = add_nodes(builder, symbols, random);
    const guint32 n_locations = shape.n_processes * shape.n_threads;

    for (guint32 l = 0; l < n_locations; l++) {
        const guint32 process = l / shape.n_threads;
        const TlLocation location = {process,
                                     l % shape.n_threads,
                                     shape.n_processes > 1 ? (gint32)process : -1,
                                     (gint32)(1000 + process),
                                     (gint32)(1000 + l),
                                     "node",
                                     "program",
                                     NULL,
                                     "0-3"};
        tl_run_add_location(run, &location);

        for (guint i = 0; i < nodes->len; i++) {
            const TlNodeId id = g_array_index(nodes, TlNodeId, i);
            const TlNode *node = tl_profile_builder_get_node(builder, id);
            const TlCell cell = {id, pick_line(symbols, node->function, random)};
            const double imbalance = i % 4 == 1 ? 1.5 + sin(6.0 * l / n_locations) : 1;
            const double seconds = imbalance * g_rand_double_range(random, 0.8, 1.2) / (1 + i);

            tl_profile_builder_add(builder, l, cell, wall, seconds);
            tl_profile_builder_add(builder, l, cell, cpu, seconds * g_rand_double(random));
            if (node->flags & TL_NODE_COUNTED)
                tl_profile_builder_add(builder, l, cell, calls, g_rand_int_range(random, 1, 5000));
        }
    }
    tl_run_take_profile(run, tl_profile_builder_finish(builder, n_locations));
    tl_run_set_metadata(run, TL_META_COMMAND, "synthesise");
    return run;
}
