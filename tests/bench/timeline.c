/* Times 1920×1080 frames of a trace's timeline, at zooms from all of it down to a few states.
 *
 * Usage: bench-timeline TRACE
 *
 * It prints a line for each scene and zoom: the scene, the zoom, the width of the crowded lanes'
 * columns while the view moves, the milliseconds from then to an exact picture, and those of each
 * moving frame. Every frame shows another place, as when the user pans and scrolls. */
#include "tl-fit.h"
#include "tl-formats.h"
#include "tl-search.h"
#include "tl-timeline-export.h"

#include <stdio.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    N_FRAMES = 40,
    ZOOM_STEP = 4,
    DEEPEST_ZOOM = 1 << 20
};

static double get_milliseconds_since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static void time_zoom(TlTimeline *timeline, cairo_surface_t *image, const char *scene, int zoom) {
    const TlTimeRange all = timeline->bounds;
    const double length = (all.to - all.from) / zoom * 0.9;
    const gint64 hidden = MAX(timeline->rows->height - timeline->lanes.height, 0);

    g_autoptr(GString) times = g_string_new(NULL);
    gboolean is_exact = FALSE;

    for (int frame = 0; frame < N_FRAMES; frame++) {
        const double from = all.from + (all.to - all.from - length) * 0.3 + frame * length / 600;
        const gint64 start = g_get_monotonic_time();

        tl_timeline_show(timeline, (TlTimeRange){from, from + length});
        timeline->scroll = MIN(hidden / 3 + frame * timeline->lanes.height / 10, hidden);
        is_exact = tl_timeline_sketch(timeline, image);
        g_string_append_printf(times, "\t%.3f", get_milliseconds_since(start));
    }

    const gint64 start = g_get_monotonic_time();
    const int grain = is_exact ? 1 : timeline->grain;
    while (!is_exact)
        is_exact = tl_timeline_refine(timeline, image) == TL_REFINED_EXACT;
    printf("%s\t%d\t%d\t%.3f%s\n", scene, zoom, grain, get_milliseconds_since(start), times->str);
}

static void time_scene(TlTimeline *timeline, cairo_surface_t *image, const char *scene) {
    tl_timeline_rearrange(timeline);
    for (int zoom = 1; zoom <= DEEPEST_ZOOM; zoom *= ZOOM_STEP)
        time_zoom(timeline, image, scene, zoom);
}

static void highlight_commonest(TlTimeline *timeline) {
    const TlTrace *trace = timeline->trace;
    guint32 commonest = 0;

    for (guint32 v = 0; v < trace->facts->n_values; v++)
        if (trace->values[v].count > trace->values[commonest].count)
            commonest = v;

    g_autoptr(GBytes) values = tl_search_match_function(
        timeline->run, tl_run_get_function_of_value(timeline->run, commonest));
    tl_timeline_set_highlight(timeline, values);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TlRun) run = argc == 2 ? tl_formats_read(argv[1], NULL, &error) : NULL;

    if (run == NULL || tl_run_get_trace(run) == NULL || tl_run_get_n_locations(run) == 0) {
        fprintf(stderr, "%s\n", error != NULL ? error->message : "Name a trace that has states.");
        return 1;
    }

    g_autoptr(TlTimeline) timeline = tl_timeline_new_for_export(run);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);

    tl_timeline_set_size(timeline, WIDTH, HEIGHT);
    tl_fit_choose_first_view(timeline);
    tl_timeline_paint(timeline, image, NULL);
    time_scene(timeline, image, "first view");

    tl_tree_fold_from(timeline->tree, G_MAXUINT);
    timeline->rows->is_compact = FALSE;
    time_scene(timeline, image, "unfolded");
    timeline->rows->is_compact = TRUE;
    time_scene(timeline, image, "innermost");
    highlight_commonest(timeline);
    time_scene(timeline, image, "highlighted");
    cairo_surface_destroy(image);
    return 0;
}
