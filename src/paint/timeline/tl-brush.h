/* Paints the lanes of a timeline. Each thread has a brush of its own. */
#pragma once

#include "tl-timeline.h"

/* A label, to be written once all lanes are painted. */
typedef struct {
    TlBox box;
    TlBox clip;
    const char *text; /* NULL for `number` */
    double number;
    TlPixel ink;
} TlCaption;

typedef struct {
    const TlTimeline *timeline;
    TlColumnMemory scratch;
    TlStrip strip;
    guint32 *lit; /* by column; see tl_highlight_find() */

    /* Of the lane in hand. */
    TlCanvas canvas;
    const TlPixel *background; /* by column */
    int grain;                 /* the width of a column, where a lane is crowded */
    gint64 digest_deadline;
    gint64 highlight_deadline;

    /* Of the frame. */
    GArray *captions;
    TlMixer seen;      /* the columns that each value took */
    gboolean is_rough; /* a digest, a highlight or the choice of arrows is not whole */
    gboolean is_coarse;
} TlBrush;

TlBrush *tl_brush_new(const TlTimeline *timeline);
void tl_brush_free(TlBrush *self);
/* For a new frame. */
void tl_brush_reset(TlBrush *self);

/* `box` is as wide as the lanes, and these paint all of it. */
void tl_brush_paint_states(TlBrush *self, const TlTrack *track, guint32 depth, TlBox box);
void tl_brush_paint_events(TlBrush *self, const TlTrack *track, TlBox box);
void tl_brush_paint_variable(TlBrush *self, const TlTrack *track, TlBox box);
void tl_brush_paint_digest(TlBrush *self, TlDigest *digest, TlTimeRange range, TlBox box);

/* For those four. */

/* The axis with columns of `grain` pixels. The last may stick out. */
TlTimeAxis tl_brush_get_axis(const TlBrush *self, int grain);

/* The colour of a value, dimmed unless it is highlighted; or TL_PIXEL_HIDDEN. */
static inline TlPixel tl_brush_get_pixel(const TlTimeline *timeline, guint32 value) {
    const TlPixel pixel = tl_legend_get_pixel(timeline->legend, value);

    if (timeline->highlight == NULL || timeline->highlight->is_lit[value] ||
        pixel == TL_PIXEL_HIDDEN)
        return pixel;
    return tl_pixel_blend(timeline->theme.background, pixel, TL_OPAQUE / 3);
}

void tl_brush_add_caption(TlBrush *self, TlCaption caption);
void tl_brush_mark_rare(TlBrush *self, TlBox columns, guint32 value);
void tl_brush_plot(TlBrush *self, guint32 n_stretches, guint32 type, TlBox box);
