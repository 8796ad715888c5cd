/* What the painters put where. */
#include "synthetic-run.h"
#include "tl-bars.h"
#include "tl-flame.h"
#include "tl-label.h"
#include "tl-profile-builder.h"

#include <math.h>

enum {
    WIDTH = 600,
    HEIGHT = 400,
    N_RANKS = 4096
};

static void paint(TlChart *chart) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    PangoContext *context = pango_cairo_create_context(cr);

    tl_chart_set_font(chart, context, NULL);
    chart->width = WIDTH;
    chart->height = HEIGHT;
    tl_chart_paint(chart, cr);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    g_object_unref(context);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static const TlMark *mark_at(const TlChart *chart, guint index) {
    return &g_array_index(chart->marks, TlMark, index);
}

/* Every rank works for a second and waits for a second, but for one. */
static TlRun *new_run_with_outlier(guint32 outlier, const double seconds[2]) {
    static const char *const names[] = {"work", "wait"};
    g_autoptr(TlProfileBuilder) builder = tl_profile_builder_new();
    TlRun *run = tl_run_new("test", NULL);

    tl_profile_builder_add_metric(builder, TL_METRIC_WALL, "", TL_UNIT_SECONDS, TL_ACCURACY_EXACT);
    for (guint32 rank = 0; rank < N_RANKS; rank++) {
        tl_run_add_location(run, &(TlLocation){rank, 0, (gint32)rank, 1, 1, "node", "program"});
        for (gsize f = 0; f < G_N_ELEMENTS(names); f++) {
            const TlFunctionId id = tl_symbols_add_function(
                tl_run_get_symbols(run), &(TlFunction){.key = names[f], .name = names[f]});
            const TlNodeId node = tl_profile_builder_enter(builder, TL_ROOT_NODE, id, TL_NO_ID, 0);
            tl_profile_builder_add(builder, rank, (TlCell){node, TL_NO_ID}, 0,
                                   rank == outlier ? seconds[f] : 1);
        }
    }
    tl_run_take_profile(run, tl_profile_builder_finish(builder, N_RANKS));
    return run;
}

static void test_an_outlier_never_vanishes(void) {
    static const double kinds[][2] = {{3, 1}, {0.2, 0.2}, {1.8, 0.2}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint trial = 0; trial < 12; trial++) {
        const guint32 ends[] = {0, N_RANKS - 1};
        const guint32 rank =
            trial < 2 ? ends[trial] : (guint32)g_rand_int_range(random, 0, N_RANKS);
        g_autoptr(TlRun) run = new_run_with_outlier(rank, kinds[trial % G_N_ELEMENTS(kinds)]);
        g_autoptr(TlChart) chart = tl_bars_new(
            tl_breakdown_new(run, tl_run_get_profile(run)->metrics, TL_BARS_PROCESSES, TL_NO_ID));
        guint n_parts = 0;

        chart->is_squeezed = TRUE;
        paint(chart);
        g_assert_cmpuint(chart->marks->len, <, 3 * HEIGHT);
        for (guint i = 0; i < chart->marks->len; i++) {
            const TlMark *mark = mark_at(chart, i);
            if (mark->row != rank || mark->function == TL_NO_ID)
                continue;
            n_parts++;
            g_assert_cmpuint(tl_chart_pick(chart, 20, mark->box.y)->locations.first, ==, rank);
        }
        g_assert_cmpuint(n_parts, ==, 2);
    }
}

static TlChart *new_flame(guint32 seed, guint32 n_functions) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, n_functions, 1, 1});
    g_autoptr(TlCosts) costs =
        tl_costs_new(run, tl_run_get_profile(run)->metrics, tl_location_range_all(run));
    return tl_flame_new(costs, NULL);
}

static void test_frames_are_as_wide_as_their_cost(void) {
    for (guint32 seed = 0; seed < 8; seed++) {
        g_autoptr(TlChart) chart = new_flame(seed, 2000);
        tl_flame_zoom(chart, seed);
        paint(chart);

        const TlBranch *zoom = tl_flame_get_zoom(chart);
        const double scale = (mark_at(chart, 0)->box.width + 1) / zoom->row.inclusive;
        for (guint i = zoom->depth + 1; i < chart->marks->len; i++) {
            const TlMark *mark = mark_at(chart, i);
            const cairo_rectangle_t box = mark->box;
            g_assert_cmpfloat_with_epsilon(box.width + 1, mark->branch->row.inclusive * scale,
                                           1.01);
            g_assert_true(tl_chart_pick(chart, box.x, box.y) == mark);
            g_assert_true(tl_chart_pick(chart, box.x, box.y - 2)->branch == mark->branch->parent);
        }
    }
}

static void test_arrows_keep_the_focus_in_sight(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(TlChart) chart = new_flame(3, 2000);
    guint n_zoomed = 0;

    paint(chart);
    for (guint i = 0; i < 150; i++) {
        static const TlStep steps[] = {TL_STEP_DOWN,  TL_STEP_DOWN, TL_STEP_RIGHT,
                                       TL_STEP_RIGHT, TL_STEP_LEFT, TL_STEP_UP};
        chart->klass->step(chart, steps[g_rand_int_range(random, 0, G_N_ELEMENTS(steps))]);
        chart->scroll = MAX(chart->klass->locate_focus(chart) - HEIGHT / 2.0, 0);
        paint(chart);
        g_assert_nonnull(tl_chart_find_painted_focus(chart));
        n_zoomed += tl_flame_get_zoom(chart)->depth > 0;
    }
    g_assert_cmpuint(n_zoomed, >, 0);
}

static double find_luminance(TlColour colour) {
    const double channels[] = {colour.red, colour.green, colour.blue};
    const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(channels); i++)
        sum += weights[i] * (channels[i] <= 0.04045 ? channels[i] / 12.92
                                                    : pow((channels[i] + 0.055) / 1.055, 2.4));
    return sum;
}

static void test_labels_have_the_contrast_of_wcag_aa(void) {
    for (guint i = 0; i < 1000; i++) {
        g_autofree char *key = g_strdup_printf("function%u", i);
        const double fill = find_luminance(tl_palette_get_colour(key));
        const double ink = find_luminance(tl_palette_get_ink(tl_palette_get_colour(key)));
        g_assert_cmpfloat((fmax(fill, ink) + 0.05) / (fmin(fill, ink) + 0.05), >=, 4.5);
    }
}

static void test_qualifiers(void) {
    static const char *const names[][2] = {
        {"main", "main"},
        {"a::B<c::D>::run", "run"},
        {"a::B::operator<<", "operator<<"},
        {"a::B::operator std::string", "operator std::string"},
        {"a::run::{lambda#1}", "run::{lambda#1}"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpstr(tl_label_skip_qualifiers(names[i][0]), ==, names[i][1]);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/charts/an-outlier-never-vanishes", test_an_outlier_never_vanishes);
    g_test_add_func("/charts/frames-follow-cost", test_frames_are_as_wide_as_their_cost);
    g_test_add_func("/charts/arrows-keep-the-focus-in-sight", test_arrows_keep_the_focus_in_sight);
    g_test_add_func("/charts/label-contrast", test_labels_have_the_contrast_of_wcag_aa);
    g_test_add_func("/charts/qualifiers", test_qualifiers);
    return g_test_run();
}
