/* Everything that a trace answers from its summaries, against going through all that it holds. */
#include "random-trace.h"
#include "scratch.h"
#include "tl-flat.h"
#include "tl-links.h"
#include "tl-summary.h"
#include "tl-sweep.h"
#include "tl-variable.h"

#include <math.h>

enum {
    MOST_VALUES = 400,
    MOST_COLUMNS = 300
};

static const RandomShape shapes[] = {{1, 3, 1, 30000}, {1, 6, 3, 70000}, {3, 40, 12, 12000}};

static TlTimeRange draw_range(GRand *random, const RandomTrace *trace) {
    const RandomThing *thing = &g_array_index(trace->things, RandomThing,
                                              g_rand_int_range(random, 0, (int)trace->things->len));
    const double length = trace->end * pow(10, g_rand_double_range(random, -6, 0.5));
    const double from =
        thing->start - (g_rand_boolean(random) ? length * g_rand_double(random) : 0);

    return (TlTimeRange){from, from + length};
}

static gboolean touches(double start, double end, TlTimeRange range) {
    return start < range.to && (end > range.from || start >= range.from);
}

static double overlap(const RandomThing *thing, TlTimeRange range) {
    return MAX(MIN(thing->end, range.to) - MAX(thing->start, range.from), 0);
}

typedef struct {
    const RandomTrace *random;
    const TlTrace *trace;
    GPtrArray *things; /* that the lane shows */
    gboolean is_innermost;
} Lane;

static void check_mix(const Lane *lane, const TlSpan *span) {
    double times[MOST_VALUES] = {0};
    double total = 0;
    double most = 0;
    double longest = 0;
    guint count = 0;

    for (guint i = 0; i < lane->things->len; i++) {
        const RandomThing *thing = lane->things->pdata[i];
        if (!touches(thing->start, thing->end, span->range))
            continue;
        count++;
        longest = MAX(longest, thing->end - thing->start);
        times[thing->value] += overlap(thing, span->range);
        if (lane->is_innermost && thing->parent >= 0)
            times[g_array_index(lane->random->things, RandomThing, thing->parent).value] -=
                overlap(thing, span->range);
    }
    for (guint v = 0; v < MOST_VALUES; v++) {
        total += times[v];
        most = MAX(most, times[v]);
    }

    g_assert_cmpuint(count, >, 0);
    g_assert_cmpfloat_with_epsilon(span->mix.cover,
                                   255 * total / (span->range.to - span->range.from), 1.01);
    g_assert_true((span->mix.cover > 0) == (total > 0));
    for (guint rank = 0; total > 0 && rank < TL_MIX_SIZE && span->mix.values[rank] != TL_NO_ID;
         rank++) {
        const double time = times[random_trace_number_of(
            lane->trace, lane->trace->values[span->mix.values[rank]].name)];
        g_assert_cmpfloat_with_epsilon(span->mix.shares[rank], 255 * time / total, 0.51);
        g_assert_true(rank > 0 || time > most * (1 - 1e-6));
    }
    if (!lane->is_innermost) {
        g_assert_cmpuint(span->end - span->first, ==, count);
        g_assert_cmpfloat(span->mix.longest, ==, (float)longest);
    }
}

/* Each thing has a span within a column of where it starts, unless that is at the picture's edge.
 */
static void check_nothing_vanishes(const Lane *lane, TlTimeAxis axis, const gboolean *is_filled) {
    for (guint i = 0; i < lane->things->len; i++) {
        const RandomThing *thing = lane->things->pdata[i];
        const double place = (thing->start - axis.range.from) / (axis.range.to - axis.range.from);
        const double column = floor(place * axis.n_columns);

        if (column >= 1 && column + 1 < axis.n_columns)
            g_assert_true(is_filled[(int)column - 1] || is_filled[(int)column] ||
                          is_filled[(int)column + 1]);
    }
}

static void check_lane(const RandomTrace *random, const TlTrack *track, guint32 depth,
                       TlTimeAxis axis) {
    const TlTrace *trace = tl_run_get_trace(random->run);
    const double step = (axis.range.to - axis.range.from) / axis.n_columns;
    const TlTimeRange around = {axis.range.from - 2 * step, axis.range.to + 2 * step};
    g_autoptr(TlSweep) sweep = tl_sweep_new(trace);
    g_autoptr(GPtrArray) things = g_ptr_array_new();
    const Lane lane = {random, trace, things, depth == TL_INNERMOST};
    TlSpan spans[MOST_COLUMNS];
    gboolean is_filled[MOST_COLUMNS] = {0};

    for (guint i = 0; i < random->things->len; i++) {
        RandomThing *thing = &g_array_index(random->things, RandomThing, i);
        if (thing->kind == tl_trace_get_kind(trace, track) &&
            thing->container + 1 == track->container &&
            (lane.is_innermost || thing->depth == depth) &&
            touches(thing->start, thing->end, around))
            g_ptr_array_add(things, thing);
    }

    const guint32 count = tl_sweep_track(sweep, track, depth, axis, spans);
    for (const TlSpan *span = spans; span < spans + count; span++) {
        g_assert_true(span->left < span->right && span->right <= axis.n_columns);
        g_assert_true(span == spans || span[-1].right <= span->left);
        g_assert_cmpfloat_with_epsilon(MAX(span->range.from, axis.range.from),
                                       axis.range.from + span->left * step, step);
        g_assert_cmpfloat_with_epsilon(MIN(span->range.to, axis.range.to),
                                       axis.range.from + span->right * step, step);
        check_mix(&lane, span);
        for (guint32 column = span->left; column < span->right; column++)
            is_filled[column] = TRUE;
    }
    check_nothing_vanishes(&lane, axis, is_filled);
}

static void test_columns(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (gsize s = 0; s < G_N_ELEMENTS(shapes); s++) {
        g_auto(RandomTrace) trace = {0};
        random_trace_init(&trace, random, shapes[s]);

        const TlTrace *read = tl_run_get_trace(trace.run);
        for (guint i = 0; i < 200; i++) {
            const TlTrack *track =
                &read->tracks[g_rand_int_range(random, 0, (int)read->facts->n_tracks)];
            const guint32 depth = g_rand_int_range(random, 0, (int)track->n_lanes);
            const TlTimeAxis axis = {draw_range(random, &trace),
                                     g_rand_int_range(random, 8, MOST_COLUMNS)};

            if (tl_trace_get_kind(read, track) != TL_KIND_VARIABLE)
                check_lane(&trace, track, i % 3 == 0 ? TL_INNERMOST : depth, axis);
        }
    }
}

static gboolean is_recursive(const RandomTrace *trace, const RandomThing *thing) {
    for (gint p = thing->parent; p >= 0; p = g_array_index(trace->things, RandomThing, p).parent)
        if (g_array_index(trace->things, RandomThing, p).value == thing->value)
            return TRUE;
    return FALSE;
}

static void check_profile(const RandomTrace *trace, const TlProfile *profile, TlTimeRange range) {
    g_autoptr(TlCosts) costs =
        tl_costs_new(trace->run, profile->metrics, tl_location_range_all(trace->run));
    g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
    struct {
        double self, inclusive, calls;
    } expected[MOST_VALUES] = {0};

    g_assert_true(tl_profile_is_sound(profile, costs->symbols));
    for (guint i = 0; i < trace->things->len; i++) {
        const RandomThing *thing = &g_array_index(trace->things, RandomThing, i);
        if (thing->kind != TL_KIND_STATE || !touches(thing->start, thing->end, range))
            continue;
        expected[thing->value].self += overlap(thing, range);
        expected[thing->value].calls += thing->start >= range.from;
        expected[thing->value].inclusive += is_recursive(trace, thing) ? 0 : overlap(thing, range);
        if (thing->parent >= 0)
            expected[g_array_index(trace->things, RandomThing, thing->parent).value].self -=
                overlap(thing, range);
    }
    for (guint v = 0; v < MOST_VALUES; v++) {
        g_autofree char *name = g_strdup_printf("v%u", v);
        const TlFlatRow *found = tl_flat_find(flat, tl_symbols_find_function(costs->symbols, name));
        const TlFlatRow row = found != NULL ? *found : (TlFlatRow){0};

        g_assert_cmpfloat(row.calls, ==, expected[v].calls);
        g_assert_cmpfloat_with_epsilon(row.self, expected[v].self, 1e-9 * trace->end);
        g_assert_cmpfloat_with_epsilon(row.inclusive, expected[v].inclusive, 1e-9 * trace->end);
    }
    if (flat->n_rows > 0) {
        g_autoptr(TlFlat) whole = tl_flat_new(costs, TL_GROUP_MODULE);
        g_assert_cmpfloat_with_epsilon(whole->rows->inclusive, costs->total, 1e-9 * trace->end);
        g_autoptr(TlSummary) summary =
            tl_summary_new(costs, (TlPart){TL_PART_FUNCTION, flat->rows->function});
        g_assert_cmpfloat_with_epsilon(summary->by_metric->inclusive, flat->rows->inclusive,
                                       1e-9 * trace->end);
    }
}

static void check_profiles(GRand *random, RandomShape shape, gboolean is_flat) {
    g_auto(RandomTrace) trace = {0};

    random_trace_init(&trace, random, shape);
    g_assert_cmpint(tl_run_get_trace(trace.run)->tracks->is_flat, ==, is_flat);
    check_profile(&trace, tl_run_get_profile(trace.run), (TlTimeRange){-INFINITY, INFINITY});
    for (guint i = 0; i < (is_flat ? 8 : 60); i++) {
        const TlTimeRange range = draw_range(random, &trace);
        g_autoptr(TlProfile) part = tl_run_new_range_profile(trace.run, range);
        check_profile(&trace, part, range);
    }
}

static void test_profiles(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);

    for (gsize s = 0; s < G_N_ELEMENTS(shapes); s++)
        check_profiles(random, shapes[s], FALSE);
}

static void test_flat_profiles(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    check_profiles(random, (RandomShape){1, 300, 40, 800000}, TRUE);
}

static void test_variables(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(RandomTrace) trace = {0};

    random_trace_init(&trace, random, (RandomShape){1, 2, 1, 60000});
    const TlTrace *read = tl_run_get_trace(trace.run);
    const TlTrack *track = &read->tracks[2];
    const TlVariableStep *steps = tl_trace_get_steps(read, tl_trace_get_lane(read, track, 0));

    g_assert_cmpuint(tl_variable_find_step(read, track, -1), ==, TL_NO_ID);
    for (guint i = 0; i < 500; i++) {
        const guint32 first = g_rand_int_range(random, 0, (int)track->count);
        const guint32 end = g_rand_int_range(random, (int)first, (int)track->count) + 1;
        const TlBounds found = tl_variable_get_bounds(read, track, first, end);
        TlBounds expected = {INFINITY, -INFINITY};

        for (guint32 s = first; s < end; s++)
            expected = (TlBounds){MIN(expected.least, steps[s].value),
                                  MAX(expected.greatest, steps[s].value)};
        g_assert_cmpmem(&found, sizeof found, &expected, sizeof expected);
        g_assert_cmpuint(tl_variable_find_step(read, track, steps[first].time), ==, first);
    }
}

static gboolean count_link(const TlLink *link, guint64 index, gpointer data) {
    ++*(guint *)data;
    return TRUE;
}

static void test_links(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_auto(RandomTrace) trace = {0};
    guint sampled = 0;

    random_trace_init(&trace, random, (RandomShape){4, 2, 1, 60000});
    const TlTrace *read = tl_run_get_trace(trace.run);
    for (guint i = 0; i < 100; i++) {
        const TlTimeRange range = draw_range(random, &trace);
        guint expected = 0;
        guint found = 0;

        for (guint t = 0; t < trace.things->len; t++) {
            const RandomThing *thing = &g_array_index(trace.things, RandomThing, t);
            expected +=
                thing->kind == TL_KIND_LINK && thing->start < range.to && thing->end >= range.from;
        }
        g_assert_true(tl_links_visit(read, range, G_MAXUINT64, count_link, &found));
        g_assert_cmpuint(found, ==, expected);
    }
    g_assert_false(tl_links_visit(read, (TlTimeRange){0, INFINITY}, 500, count_link, &sampled));
    g_assert_true(sampled >= 200 && sampled <= 550);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trace/columns", test_columns);
    g_test_add_func("/trace/profiles", test_profiles);
    g_test_add_func("/trace/flat-profiles", test_flat_profiles);
    g_test_add_func("/trace/variables", test_variables);
    g_test_add_func("/trace/links", test_links);
    return scratch_run_tests();
}
