#include "tl-brush.h"

enum {
    CAPTION_PADDING = 3,
    NARROWEST_CAPTION = 22,
    MARK_SIZE = 4
};

TlBrush *tl_brush_new(const TlTimeline *timeline) {
    const int width = timeline->lanes.width;
    TlBrush *self = g_new0(TlBrush, 1);

    self->timeline = timeline;
    self->scratch = (TlColumnMemory){tl_sweep_new(timeline->trace), g_new(TlSpan, width),
                                     g_new(TlStretch, width)};
    self->lit = g_new(guint32, width);
    self->captions = g_array_new(FALSE, FALSE, sizeof(TlCaption));
    tl_strip_init(&self->strip, width);
    tl_mixer_init(&self->seen, timeline->trace->facts->n_values);
    return self;
}

void tl_brush_free(TlBrush *self) {
    tl_mixer_clear(&self->seen);
    tl_strip_clear(&self->strip);
    g_array_unref(self->captions);
    g_free(self->lit);
    g_free(self->scratch.stretches);
    g_free(self->scratch.spans);
    tl_sweep_free(self->scratch.sweep);
    g_free(self);
}

void tl_brush_reset(TlBrush *self) {
    g_array_set_size(self->captions, 0);
    tl_mixer_finish(&self->seen, 1, NULL);
    self->is_rough = self->is_coarse = FALSE;
}

TlTimeAxis tl_brush_get_axis(const TlBrush *self, int grain) {
    const TlTimeline *timeline = self->timeline;
    const int n_columns = (timeline->lanes.width + grain - 1) / grain;

    return (TlTimeAxis){{timeline->range.from,
                         tl_timeline_get_time(timeline, timeline->lanes.x + n_columns * grain)},
                        n_columns};
}

void tl_brush_add_caption(TlBrush *self, TlCaption caption) {
    const int scale = self->timeline->scale;

    /* A line of text has a little room to spare above and below its letters. */
    if (caption.box.width < NARROWEST_CAPTION * scale ||
        caption.box.height < tl_lettering_get_height(self->timeline->lettering) * 3 / 4)
        return;
    caption.clip = tl_box_intersect(self->canvas.clip, caption.box);
    caption.box.x += CAPTION_PADDING * scale;
    caption.box.width -= (CAPTION_PADDING + 1) * scale;
    g_array_append_val(self->captions, caption);
}

/* A wedge from above, over a stem of the state's colour that leaves the lower half as it is. */
void tl_brush_mark_rare(TlBrush *self, TlBox columns, guint32 value) {
    const TlTimeline *timeline = self->timeline;
    const TlPixel pixel = tl_brush_get_pixel(timeline, value);
    const double size = MIN(MARK_SIZE * timeline->scale, columns.height);
    const double middle = columns.x + columns.width / 2.0;
    const TlPoint wedge[] = {
        {middle - size, columns.y}, {middle + size, columns.y}, {middle, columns.y + size * 1.25}};
    const TlCanvas lane =
        tl_canvas_within(&self->canvas, (TlBox){0, columns.y, timeline->width, columns.height});

    if (pixel == TL_PIXEL_HIDDEN)
        return;
    columns.height /= 2;
    tl_canvas_fill(&lane, columns, pixel, TL_OPAQUE);
    tl_canvas_triangle(&lane, wedge, timeline->theme.text, TL_OPAQUE * 4 / 5);
}
