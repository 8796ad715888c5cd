#include "synthetic-run.h"
#include "tl-flat.h"
#include "tl-summary.h"

#define TOLERANCE 1e-6

static TlPart describe_row(const TlFlatRow *row, TlGrouping grouping) {
    if (grouping == TL_GROUP_FUNCTION)
        return (TlPart){TL_PART_FUNCTION, row->function};
    return (TlPart){grouping == TL_GROUP_CLASS ? TL_PART_CLASS : TL_PART_FILE, .name = row->group};
}

static void test_agrees_with_the_flat_profile(gconstpointer data) {
    const TlGrouping grouping = GPOINTER_TO_INT(data);
    const TlLocationRange process = {2, 2};
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){3, 70, 3, 2});
    const TlProfile *profile = tl_run_get_profile(run);
    g_autoptr(TlCosts) selected = tl_costs_new(run, profile->metrics, process);

    for (guint m = 0; m < profile->n_metrics; m++) {
        g_autoptr(TlCosts) costs = tl_costs_new(run, &profile->metrics[m], process);
        g_autoptr(TlFlat) flat = tl_flat_new(costs, grouping);
        g_assert_cmpuint(flat->n_rows, >, 2);

        for (const TlFlatRow *row = flat->rows; row < flat->rows + flat->n_rows; row++) {
            if (grouping != TL_GROUP_FUNCTION && row->group == NULL)
                continue;
            g_autoptr(TlSummary) summary = tl_summary_new(selected, describe_row(row, grouping));
            g_assert_cmpfloat_with_epsilon(summary->by_metric[m].self, row->self, TOLERANCE);
            g_assert_cmpfloat_with_epsilon(summary->by_metric[m].inclusive, row->inclusive,
                                           TOLERANCE);
            g_assert_cmpfloat_with_epsilon(selected->totals[m], costs->total, TOLERANCE);
        }
    }
}

static gboolean have_same_callers(const TlNode *nodes, TlNodeId a, TlNodeId b) {
    for (; a != b; a = nodes[a].parent, b = nodes[b].parent)
        if (nodes[a].function != nodes[b].function)
            return FALSE;
    return TRUE;
}

static TlSum add_up_path(const TlCosts *costs, TlNodeId path) {
    TlSum sum = {0};

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        if (have_same_callers(costs->profile->nodes, n, path)) {
            sum.self += costs->self[n];
            sum.inclusive += costs->inclusive[n];
        }
    }
    return sum;
}

/* Returns how often a path stood for several nodes. */
static guint check_paths(guint32 seed) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, 4, 2, 2});
    const TlProfile *profile = tl_run_get_profile(run);
    g_autoptr(TlCosts) all = tl_costs_new(run, profile->metrics, tl_location_range_all(run));
    guint n_merged = 0;

    for (guint32 l = 0; l < profile->n_locations; l++) {
        g_autoptr(TlCosts) one = tl_costs_new(run, profile->metrics, (TlLocationRange){l, 1});
        for (TlNodeId n = 1; n < profile->n_nodes; n++) {
            g_autoptr(TlSummary) summary = tl_summary_new(all, (TlPart){TL_PART_PATH, n});
            const TlSum sum = add_up_path(one, n);
            n_merged += sum.self > one->self[n];
            g_assert_cmpfloat_with_epsilon(summary->by_location[l].self, sum.self, TOLERANCE);
            g_assert_cmpfloat_with_epsilon(summary->by_location[l].inclusive, sum.inclusive,
                                           TOLERANCE);
        }
    }
    return n_merged;
}

static void test_spreads_a_path_over_locations(void) {
    guint n_merged = 0;

    for (guint32 seed = 0; seed < 20; seed++)
        n_merged += check_paths(seed);
    g_assert_cmpuint(n_merged, >, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/summary/function", GINT_TO_POINTER(TL_GROUP_FUNCTION),
                         test_agrees_with_the_flat_profile);
    g_test_add_data_func("/summary/class", GINT_TO_POINTER(TL_GROUP_CLASS),
                         test_agrees_with_the_flat_profile);
    g_test_add_data_func("/summary/file", GINT_TO_POINTER(TL_GROUP_FILE),
                         test_agrees_with_the_flat_profile);
    g_test_add_func("/summary/path", test_spreads_a_path_over_locations);
    return g_test_run();
}
