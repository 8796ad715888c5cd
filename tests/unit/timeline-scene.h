/* A timeline of a trace that a test writes, and its pixels. */
#pragma once

#include "random-trace.h"
#include "tl-pick.h"
#include "tl-timeline-export.h"

#include <math.h>

/* In the text, events have the numbers of random_trace_header: 5 creates, 6 pushes, 7 pops, 8 sets
 * a state, 9 is an event, 10 sets a variable, and 11 and 12 start and end a link. Containers of
 * type T lie in the root and have S, E and V. Those of type W lie in nodes, N, and have X and Y. */
#define SCENE_TYPES "0 N 0\n0 W N\n1 X W\n3 Y W\n4 M 0 W W\n"

typedef struct {
    TlTimeline *timeline;
    cairo_surface_t *image;
} Scene;

static inline void scene_clear(Scene *self) {
    cairo_surface_destroy(self->image);
    tl_timeline_free(self->timeline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

/* Its lanes are 1000 columns wide and 20 pixels high. */
static inline Scene scene_new_for_run(TlRun *run) {
    const Scene self = {tl_timeline_new_for_export(run),
                        cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1100, 500)};

    self.timeline->chosen_names_width = 100;
    self.timeline->chosen_unit = 20;
    tl_timeline_set_size(self.timeline, 1100, 500);
    return self;
}

static inline Scene scene_new(const char *events) {
    g_autofree char *text = g_strconcat(random_trace_header, SCENE_TYPES, events, NULL);
    g_autoptr(TlRun) run = random_trace_read(text, strlen(text));

    g_assert_nonnull(run);
    return scene_new_for_run(run);
}

static inline void scene_paint(const Scene *self, double from, double to) {
    tl_timeline_show(self->timeline, (TlTimeRange){from, to});
    tl_timeline_paint(self->timeline, self->image, NULL);
}

static inline guint32 scene_container(const Scene *self, const char *name) {
    const TlTrace *trace = self->timeline->trace;
    guint32 id = 0;

    while (!g_str_equal(tl_trace_get_text(trace, trace->containers[id].name), name))
        id++;
    return id;
}

static inline guint32 scene_value(const Scene *self, const char *name) {
    const TlTrace *trace = self->timeline->trace;
    guint32 id = 0;

    while (!g_str_equal(tl_trace_get_text(trace, trace->values[id].name), name))
        id++;
    return id;
}

static inline TlPixel scene_colour(const Scene *self, const char *value) {
    return tl_legend_get_value_colour(self->timeline->legend, scene_value(self, value));
}

/* `down` pixels into a row. */
static inline TlPoint scene_point(const Scene *self, guint32 row, double time, int down) {
    const gint64 top =
        tl_timeline_get_row_y(self->timeline, tl_rows_get(self->timeline->rows, row));
    return (TlPoint){floor(tl_timeline_get_x(self->timeline, time)) + 0.5, (double)top + down};
}

static inline TlPixel scene_pixel(const Scene *self, guint32 row, double time, int down) {
    const TlPoint point = scene_point(self, row, time, down);
    const TlPixel *pixels = (const TlPixel *)cairo_image_surface_get_data(self->image);

    return pixels[(int)point.y * self->timeline->width + (int)point.x];
}
