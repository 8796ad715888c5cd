/* One picture of a timeline in the making. Its lanes are jobs for all cores; then one thread adds
 * borders, text and arrows. */
#pragma once

#include "tl-brush.h"
#include "tl-ruler.h"

/* One lane of a row, with the gap below it. */
typedef struct {
    const TlRow *row;
    guint32 lane;
    TlBox box;
    TlDigest *digest;
} TlBand;

struct TlFrame {
    TlTimeline *timeline;
    TlCanvas canvas;
    TlRuler ruler;
    TlPixel *plain; /* a line of the lanes' background, without the ruler's grid */
    TlPixel *grid;
    GArray *bands;
    gboolean is_sketch;
    guint next_job;
    gint64 time_spent;
};

TlFrame *tl_frame_new(TlTimeline *timeline, cairo_surface_t *image);
void tl_frame_free(TlFrame *self);

guint tl_frame_count_jobs(const TlFrame *self);
/* A digest in it is refined for `patience` microseconds. */
void tl_frame_do_job(const TlFrame *self, guint job, TlBrush *brush, gint64 patience);

int tl_frame_get_tick_x(const TlFrame *self, guint tick);

/* tl-frame-finish.c, once all jobs are done. */
void tl_frame_add_borders(const TlFrame *self);
/* Returns whether the frame is exact. */
gboolean tl_frame_add_ink(const TlFrame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlFrame, tl_frame_free)
