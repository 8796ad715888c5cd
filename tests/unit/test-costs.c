/* The flat profile and line costs, against a walk up the stack from every cell. */
#include "synthetic-run.h"
#include "tl-flat.h"
#include "tl-line-costs.h"

#define TOLERANCE 1e-9

typedef struct {
    double self;
    double inclusive;
    double calls;
} Sums;

static TlCosts *new_costs(guint32 seed) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, 45, 2, 2});
    const TlLocationRange range =
        seed % 2 == 0 ? tl_location_range_all(run) : (TlLocationRange){1, 2};
    return tl_costs_new(run, tl_run_get_profile(run)->metrics, range);
}

static gboolean is_in_row(const TlFlat *flat, TlNodeId node, const TlFlatRow *row) {
    const TlCosts *costs = flat->costs;
    const TlFunctionId id = costs->profile->nodes[node].function;
    const TlFunction *function = tl_symbols_get_function(costs->symbols, id);
    const char *const groups[] = {
        [TL_GROUP_CLASS] = function->class_name,
        [TL_GROUP_NAMESPACE] = function->namespace_name,
        [TL_GROUP_FILE] = function->file,
        [TL_GROUP_MODULE] = function->module,
    };
    return flat->grouping == TL_GROUP_FUNCTION ? id == row->function
                                               : groups[flat->grouping] == row->group;
}

static Sums sum_row(const TlFlat *flat, const TlFlatRow *row) {
    const TlProfile *profile = flat->costs->profile;
    const TlLocationRange range = flat->costs->locations;
    const double *calls = tl_profile_find_metric(profile, TL_METRIC_CALLS)->values;
    Sums sums = {0};

    for (guint32 c = profile->first_cell[range.first];
         c < profile->first_cell[range.first + range.count]; c++) {
        const double value = flat->costs->metric->values[c];
        TlNodeId node = profile->cells[c].node;

        if (is_in_row(flat, node, row)) {
            sums.self += value;
            sums.calls += calls[c];
        }
        while (node != TL_ROOT_NODE && !is_in_row(flat, node, row))
            node = profile->nodes[node].parent;
        sums.inclusive += node != TL_ROOT_NODE ? value : 0;
    }
    return sums;
}

static void check_flat(TlCosts *costs, TlGrouping grouping) {
    g_autoptr(TlFlat) flat = tl_flat_new(costs, grouping);
    double total = 0;

    for (guint32 r = 0; r < flat->n_rows; r++) {
        const TlFlatRow *row = &flat->rows[r];
        const Sums sums = sum_row(flat, row);

        g_assert_cmpfloat_with_epsilon(row->self, sums.self, TOLERANCE);
        g_assert_cmpfloat_with_epsilon(row->inclusive, sums.inclusive, TOLERANCE);
        g_assert_cmpfloat(row->calls, ==, sums.calls);
        g_assert_true(r == 0 || row[-1].self >= row->self);
        g_assert_true(tl_flat_find(flat, row->function) == row);
        total += row->self;
    }
    g_assert_cmpfloat(total, >, 0);
    g_assert_cmpfloat_with_epsilon(total, costs->total, TOLERANCE);
}

static void test_flat(void) {
    for (guint32 seed = 1; seed <= 10; seed++) {
        g_autoptr(TlCosts) costs = new_costs(seed);
        for (TlGrouping grouping = TL_GROUP_FUNCTION; grouping <= TL_GROUP_MODULE; grouping++)
            check_flat(costs, grouping);
    }
}

static Sums sum_line(const TlCosts *costs, TlLineId line) {
    const TlProfile *profile = costs->profile;
    const TlLocationRange range = costs->locations;
    const double *calls = tl_profile_find_metric(profile, TL_METRIC_CALLS)->values;
    Sums sums = {0};

    for (guint32 c = profile->first_cell[range.first];
         c < profile->first_cell[range.first + range.count]; c++) {
        const double value = costs->metric->values[c];
        const gboolean is_own = profile->cells[c].line == line;
        TlNodeId node = profile->cells[c].node;

        sums.self += is_own ? value : 0;
        sums.calls += profile->nodes[node].call_line == line ? calls[c] : 0;
        while (node != TL_ROOT_NODE && profile->nodes[node].call_line != line)
            node = profile->nodes[node].parent;
        sums.inclusive += is_own || node != TL_ROOT_NODE ? value : 0;
    }
    return sums;
}

static void check_line(const TlCosts *costs, TlLineId id) {
    const TlLine *line = tl_symbols_get_line(costs->symbols, id);
    g_autoptr(GArray) lines = tl_line_costs_new(costs, line->file);
    const Sums sums = sum_line(costs, id);
    TlLineCost found = {0};

    for (guint i = 0; i < lines->len; i++) {
        const TlLineCost *cost = &g_array_index(lines, TlLineCost, i);
        g_assert_true(i == 0 || cost[-1].line < cost->line);
        if (cost->line == line->number)
            found = *cost;
    }
    g_assert_cmpfloat_with_epsilon(found.self, sums.self, TOLERANCE);
    g_assert_cmpfloat_with_epsilon(found.inclusive, sums.inclusive, TOLERANCE);
    g_assert_cmpfloat(found.calls, ==, sums.calls);
}

static void test_lines(void) {
    for (guint32 seed = 1; seed <= 6; seed++) {
        g_autoptr(TlCosts) costs = new_costs(seed);
        g_autoptr(GArray) elsewhere = tl_line_costs_new(costs, "/no/such/file.c");

        g_assert_cmpuint(elsewhere->len, ==, 0);
        for (TlLineId id = 0; id < tl_symbols_get_n_lines(costs->symbols); id++)
            check_line(costs, id);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/costs/flat", test_flat);
    g_test_add_func("/costs/lines", test_lines);
    return g_test_run();
}
