#include "tl-frame.h"

#include "tl-arrows.h"
#include "tl-label.h"
#include "tl-margins.h"
#include "tl-names.h"

#include <string.h>

enum {
    BORDER_ALPHA = 36,
    NARROWEST_CUT = 34 /* less of a name says nothing */
};

/* The overview is veiled but for the part in view. */
static void frame_overview(const TlTimeline *timeline, const TlCanvas *canvas) {
    const TlBox box = timeline->overview;
    const int scale = timeline->scale;
    const int left = MIN((int)tl_timeline_get_overview_x(timeline, timeline->range.from),
                         timeline->width - 2 * scale);
    const int right =
        MAX((int)tl_timeline_get_overview_x(timeline, timeline->range.to), left + 2 * scale);
    const TlBox veils[] = {{box.x, 0, left - box.x, box.height}, {right, 0, box.width, box.height}};
    const TlBox sides[] = {{left, 0, scale, box.height},
                           {right - scale, 0, scale, box.height},
                           {left, 0, right - left, 2 * scale}};

    if (timeline->range.from == timeline->bounds.from && timeline->range.to == timeline->bounds.to)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(veils); i++)
        tl_canvas_fill(canvas, veils[i], timeline->theme.background, TL_OPAQUE * 2 / 5);
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        tl_canvas_fill(canvas, sides[i], timeline->theme.text, TL_OPAQUE);
}

void tl_frame_add_borders(const TlFrame *self) {
    const TlTimeline *timeline = self->timeline;
    const TlCanvas *canvas = &self->canvas;
    const TlBox lanes = timeline->lanes;
    const int scale = timeline->scale;
    const int used = (int)MIN(timeline->rows->height - timeline->scroll, lanes.height);
    const TlPixel border =
        tl_pixel_blend(timeline->theme.background, timeline->theme.text, BORDER_ALPHA);
    const int levels[] = {timeline->ruler.y, lanes.y - scale, timeline->key.y};

    tl_canvas_fill(canvas, (TlBox){0, lanes.y + used, timeline->width, timeline->height},
                   timeline->theme.background, TL_OPAQUE);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++)
        tl_canvas_fill(canvas, (TlBox){0, levels[i], timeline->width, scale}, border, TL_OPAQUE);
    tl_canvas_fill(canvas, (TlBox){lanes.x - scale, lanes.y, scale, lanes.height}, border,
                   TL_OPAQUE);
    if (timeline->fixed_height > 0)
        tl_canvas_fill(canvas,
                       (TlBox){0, lanes.y + timeline->fixed_height - scale, timeline->width, scale},
                       timeline->theme.accent, TL_OPAQUE);
    for (guint t = 0; t < self->ruler.n_ticks; t++)
        tl_canvas_fill(
            canvas,
            (TlBox){tl_frame_get_tick_x(self, t), timeline->ruler.y, scale, timeline->ruler.height},
            border, TL_OPAQUE);
    frame_overview(timeline, canvas);
}

static void write_captions(const TlFrame *frame, const GArray *captions) {
    TlLettering *lettering = frame->timeline->lettering;

    for (guint i = 0; i < captions->len; i++) {
        const TlCaption *caption = &g_array_index(captions, TlCaption, i);
        const TlCanvas canvas = tl_canvas_within(&frame->canvas, caption->clip);
        g_autofree char *number = caption->text == NULL ? tl_number_format(caption->number) : NULL;
        const char *text = caption->text != NULL ? caption->text : number;

        if (strstr(text, "::") != NULL &&
            tl_lettering_measure(lettering, text) > caption->box.width)
            text = tl_label_skip_qualifiers(text);
        if (caption->box.width >= NARROWEST_CUT * frame->timeline->scale ||
            tl_lettering_measure(lettering, text) <= caption->box.width)
            tl_lettering_write(lettering, &canvas, caption->box, text, caption->ink);
    }
}

static void write_names(const TlFrame *frame) {
    const TlRow *last = NULL;
    int written = 0;

    for (guint i = 0; i < frame->bands->len; i++) {
        const TlRow *row = g_array_index(frame->bands, TlBand, i).row;
        const TlCanvas window =
            tl_canvas_within(&frame->canvas, tl_timeline_get_row_window(frame->timeline, row));
        if (row != last)
            tl_names_paint(frame->timeline, &window, row, &written);
        last = row;
    }
}

static void gather_seen(TlMixer *all, const TlMixer *part) {
    for (guint32 i = 0; i < part->n_listed; i++)
        tl_mixer_add(all, part->listed[i], part->weights[part->listed[i]]);
}

gboolean tl_frame_add_ink(const TlFrame *self) {
    const TlTimeline *timeline = self->timeline;
    TlBrush *first = timeline->brushes->pdata[0];
    gboolean is_rough = FALSE;
    gboolean is_coarse = FALSE;

    tl_arrows_paint(timeline, &self->canvas);
    for (guint i = 0; i < timeline->brushes->len; i++) {
        TlBrush *brush = timeline->brushes->pdata[i];
        write_captions(self, brush->captions);
        is_rough |= brush->is_rough;
        is_coarse |= brush->is_coarse;
        if (brush != first)
            gather_seen(&first->seen, &brush->seen);
    }
    write_names(self);
    tl_margins_write_ruler(timeline, &self->canvas, &self->ruler);
    tl_margins_write_key(timeline, &self->canvas, &first->seen, is_rough);
    return !is_rough && !is_coarse;
}
