/* States and events. A column has its dominant value as its body and the next two as thin shares
 * beneath, all paler as less of it is covered. */
#include "tl-brush.h"
#include "tl-rare.h"

enum {
    WIDE = 4,        /* columns, from which a state has an edge */
    FEW_STATES = 16, /* in a column that may show one of them as a tick */
    PALEST = 72,
    EDGE_ALPHA = 110,
    MARK_RADIUS = 5
};

typedef struct {
    TlSwept swept;
    const TlState *states; /* NULL if several lanes are merged */
    TlBox box;
    int grain; /* pixels a column */
} Lane;

static int get_width(const TlSpan *span) {
    return (int)(span->right - span->left);
}

static TlBox get_box(const Lane *lane, const TlSpan *span) {
    return (TlBox){lane->box.x + (int)span->left * lane->grain, lane->box.y,
                   get_width(span) * lane->grain, lane->box.height};
}

static inline TlPixel get_shade(const TlTimeline *timeline, guint32 value, guint alpha) {
    const TlPixel pixel = tl_brush_get_pixel(timeline, value);

    if (pixel == TL_PIXEL_HIDDEN)
        return timeline->theme.background;
    return alpha == TL_OPAQUE ? pixel : tl_pixel_blend(timeline->theme.background, pixel, alpha);
}

/* Together the two take half of the height at most, so the body is always the largest part. */
static int get_share_height(guint8 share, int height) {
    return (share * height * 3 / 4 + TL_MIX_WHOLE / 3) / TL_MIX_WHOLE;
}

static void set_span(TlBrush *self, const TlSpan *span, int height) {
    const TlMix *mix = &span->mix;
    const TlStrip strip = self->strip;
    const guint alpha = PALEST + mix->cover * (TL_OPAQUE - PALEST) / TL_MIX_WHOLE;
    const int second = get_share_height(mix->shares[1], height);
    const int third = get_share_height(mix->shares[2], height);
    const TlPixel upper = get_shade(self->timeline, mix->values[0], alpha);

    tl_mixer_add(&self->seen, mix->values[0], get_width(span));
    for (guint32 x = span->left; x < span->right; x++)
        strip.upper[x] = upper;
    if (second == 0)
        return;

    const TlPixel middle = get_shade(self->timeline, mix->values[1], alpha);
    const TlPixel lower = third > 0 ? get_shade(self->timeline, mix->values[2], alpha) : 0;
    tl_mixer_add(&self->seen, mix->values[1], get_width(span) / 4.0);
    for (guint32 x = span->left; x < span->right; x++) {
        strip.middle[x] = middle;
        strip.lower[x] = lower;
        strip.middle_top[x] = height - second - third;
        strip.lower_top[x] = height - third;
    }
}

static void set_foot(TlBrush *self, guint32 x, int top, TlPixel pixel) {
    if (pixel == TL_PIXEL_HIDDEN)
        return;
    self->strip.lower[x] = pixel;
    self->strip.lower_top[x] = top;
    self->strip.middle_top[x] = MIN(self->strip.middle_top[x], top);
}

static void set_tick(TlBrush *self, const TlSpan *span, int height, guint32 value) {
    tl_mixer_add(&self->seen, value, 1);
    for (guint32 x = span->left; x < span->right; x++)
        set_foot(self, x, height / 2, tl_brush_get_pixel(self->timeline, value));
}

/* A state that lies wholly in the span's one column, or NULL. */
static const TlState *find_speck(const Lane *lane, const TlSpan *span) {
    if (lane->states == NULL || span->end - span->first > FEW_STATES)
        return NULL;
    for (const TlState *state = lane->states + span->first; state < lane->states + span->end;
         state++)
        if (state->start >= span->range.from && state->end < span->range.to)
            return state;
    return NULL;
}

static void set_edge(TlBrush *self, guint32 x, guint32 value) {
    self->strip.upper[x] = get_shade(self->timeline, value, EDGE_ALPHA);
    self->strip.middle_top[x] = self->strip.lower_top[x] = G_MAXINT32;
}

/* A column between wide states or gaps is their edge, and shows what is too short to have any. */
static void set_detail(TlBrush *self, const Lane *lane, const TlSpan *span) {
    const TlSpan *before = span > lane->swept.spans ? span - 1 : NULL;
    const TlSpan *after = span + 1 < lane->swept.spans + lane->swept.n_spans ? span + 1 : NULL;
    const gboolean follows = before != NULL && before->right == span->left;
    const gboolean leads = after != NULL && after->left == span->right;

    if (get_width(span) >= WIDE && follows && get_width(before) >= WIDE)
        set_edge(self, span->left, span->mix.values[0]);
    if (get_width(span) > 1 ||
        (follows && leads && get_width(before) < WIDE && get_width(after) < WIDE))
        return;

    const TlState *speck = find_speck(lane, span);
    if (follows && leads && span->mix.values[2] == TL_NO_ID)
        set_edge(self, span->left, span->mix.values[0]);
    if (speck != NULL)
        set_tick(self, span, lane->box.height, speck->value);
}

static const char *get_name(const TlTrace *trace, guint32 value) {
    return tl_trace_get_text(trace, trace->values[value].name);
}

/* The bar of a value that is thinner than its lane stands on the lane's floor. */
static TlBox get_bar(const TlLegend *legend, const Lane *lane, const TlSpan *span) {
    const int percent = legend->heights != NULL ? legend->heights[span->mix.values[0]] : 0;
    TlBox bar = get_box(lane, span);

    if (percent != 0) {
        bar.height = MAX(bar.height * percent / TL_LOOK_WHOLE, 1);
        bar.y += lane->box.height - bar.height;
    }
    return bar;
}

/* What lies at the foot of a column keeps its height, under a line of the body. */
static void trim_bars(const TlBrush *self, const Lane *lane) {
    for (guint32 i = 0; i < lane->swept.n_spans; i++) {
        const TlBox bar = get_bar(self->timeline->legend, lane, &lane->swept.spans[i]);
        const int left = bar.x - lane->box.x;
        const int right = MIN(left + bar.width, lane->box.width);

        for (int x = left; bar.y > lane->box.y && x < right; x++) {
            const int above = MIN(bar.y - lane->box.y, self->strip.middle_top[x] - 1);
            tl_canvas_fill(&self->canvas, (TlBox){lane->box.x + x, lane->box.y, 1, above},
                           self->background[x], TL_OPAQUE);
        }
    }
}

static void add_label(TlBrush *self, const Lane *lane, const TlSpan *span) {
    const TlTimeline *timeline = self->timeline;
    const guint32 value = span->mix.values[0];
    const TlPixel pixel = tl_brush_get_pixel(timeline, value);

    if (pixel == TL_PIXEL_HIDDEN)
        return;

    /* Weights of 2, 7 and 1 for red, green and blue are near enough to the eye's. */
    const guint brightness = 2 * (pixel >> 16 & 0xff) + 7 * (pixel >> 8 & 0xff) + (pixel & 0xff);
    const gboolean is_dim = pixel != tl_legend_get_pixel(timeline->legend, value);
    const TlPixel ink = tl_pixel_blend(pixel, brightness > 1150 ? 0xff0a0a10 : 0xffffffff,
                                       is_dim ? TL_OPAQUE * 3 / 5 : TL_OPAQUE);
    tl_brush_add_caption(self, (TlCaption){get_bar(timeline->legend, lane, span),
                                           .text = get_name(timeline->trace, value), .ink = ink});
}

/* Wherever a highlighted value is not the body, it gets the foot of the column. */
static void set_highlights(TlBrush *self, const Lane *lane) {
    const TlTimeline *timeline = self->timeline;
    const int height = lane->box.height;
    const int top = height - MAX(height / 4, MIN(2 * timeline->scale, (height + 1) / 2));

    if (timeline->highlight == NULL)
        return;
    self->is_rough |=
        !tl_highlight_find(timeline->highlight, &lane->swept, self->highlight_deadline, self->lit);
    for (guint32 x = 0; x < lane->swept.axis.n_columns; x++)
        if (self->lit[x] != TL_NO_ID)
            set_foot(self, x, MIN(top, self->strip.lower_top[x]),
                     tl_legend_get_pixel(timeline->legend, self->lit[x]));
}

static void mark_rare_states(TlBrush *self, const Lane *lane) {
    const float threshold = tl_rare_find_threshold(lane->swept.spans, lane->swept.n_spans);
    const TlTimeAxis axis = lane->swept.axis;
    /* One that is wider speaks for itself. */
    const double widest =
        2 * WIDE * self->timeline->scale * (axis.range.to - axis.range.from) / axis.n_columns;
    float marked = 0;

    for (guint32 i = 0; i < lane->swept.n_spans; i++) {
        const TlSpan *span = &lane->swept.spans[i];
        if (span->mix.longest >= threshold && span->mix.longest < widest &&
            span->mix.longest != marked)
            tl_brush_mark_rare(self, get_box(lane, span), span->mix.longest_value);
        marked = span->mix.longest;
    }
}

static void sweep_at(TlBrush *self, Lane *lane, int grain) {
    TlSwept *swept = &lane->swept;

    lane->grain = grain;
    swept->axis = tl_brush_get_axis(self, grain);
    swept->n_spans = tl_sweep_track(self->scratch.sweep, swept->track, swept->depth, swept->axis,
                                    self->scratch.spans);
}

static gboolean is_sparse(const Lane *lane) {
    const TlSwept *swept = &lane->swept;
    const guint32 n_states =
        swept->n_spans > 0 ? swept->spans[swept->n_spans - 1].end - swept->spans[0].first : 0;

    return MAX(swept->n_spans, n_states) < swept->axis.n_columns / 2;
}

static void draw_strip(TlBrush *self, const Lane *lane) {
    set_highlights(self, lane);
    tl_strip_stretch(&self->strip, lane->grain);
    tl_strip_draw(&self->strip, &self->canvas, lane->box, lane->box.height / 2);
}

static Lane sweep(TlBrush *self, const TlTrack *track, guint32 depth, TlBox box) {
    const TlTrace *trace = self->timeline->trace;
    Lane lane = {{track, depth, .spans = self->scratch.spans}, .box = box};

    /* A lane that turns out to be sparse costs little at any grain. */
    sweep_at(self, &lane, self->grain);
    if (lane.grain > 1 && is_sparse(&lane))
        sweep_at(self, &lane, 1);
    self->is_coarse |= lane.grain > 1;
    if (depth != TL_INNERMOST)
        lane.states = tl_trace_get_states(trace, tl_trace_get_lane(trace, track, depth));
    tl_strip_reset(&self->strip, self->background, lane.grain);
    return lane;
}

void tl_brush_paint_states(TlBrush *self, const TlTrack *track, guint32 depth, TlBox box) {
    const Lane lane = sweep(self, track, depth, box);

    for (const TlSpan *span = lane.swept.spans; span < lane.swept.spans + lane.swept.n_spans;
         span++) {
        if (span->mix.cover == 0) {
            set_tick(self, span, box.height, span->mix.values[0]);
            continue;
        }
        set_span(self, span, box.height);
        set_detail(self, &lane, span);
        if (get_width(span) > 1 && get_width(span) * lane.grain > 2 * WIDE)
            add_label(self, &lane, span);
    }
    draw_strip(self, &lane);
    if (self->timeline->legend->heights != NULL)
        trim_bars(self, &lane);
    mark_rare_states(self, &lane);
}

static void draw_event(TlBrush *self, const Lane *lane, const TlSpan *span, int room_after) {
    const TlTimeline *timeline = self->timeline;
    const guint32 value = span->mix.values[0];
    const TlPixel pixel = tl_brush_get_pixel(timeline, value);
    const int radius = MIN(MARK_RADIUS * timeline->scale, (lane->box.height + 1) / 2);
    const TlBox box = get_box(lane, span);
    const TlPoint foot = {box.x + 0.5, box.y + box.height / 2.0 + radius};
    const TlPoint mark[] = {
        {foot.x - radius, foot.y}, {foot.x + radius, foot.y}, {foot.x, foot.y - 2 * radius}};

    if (pixel == TL_PIXEL_HIDDEN)
        return;
    tl_canvas_triangle(&self->canvas, mark, pixel, TL_OPAQUE);
    tl_brush_add_caption(
        self, (TlCaption){{box.x + radius, box.y, room_after - 2 * radius, box.height},
                          .text = get_name(timeline->trace, value),
                          .ink = tl_pixel_blend(timeline->theme.background, timeline->theme.text,
                                                TL_OPAQUE * 3 / 4)});
}

/* A crowd of events is a row of ticks; one that has room gets a mark. */
void tl_brush_paint_events(TlBrush *self, const TlTrack *track, TlBox box) {
    const Lane lane = sweep(self, track, 0, box);
    const TlSpan *spans = lane.swept.spans;
    const guint32 count = lane.swept.n_spans;
    const int roomy = MAX(MARK_RADIUS * self->timeline->scale, 2 * lane.grain);

    for (guint32 i = 0; i < count; i++)
        set_tick(self, &spans[i], box.height, spans[i].mix.values[0]);
    draw_strip(self, &lane);
    for (guint32 i = 0; i < count; i++) {
        const int x = get_box(&lane, &spans[i]).x;
        const int before = i > 0 ? x - get_box(&lane, &spans[i - 1]).x : roomy;
        const int after = (i + 1 < count ? get_box(&lane, &spans[i + 1]).x : box.x + box.width) - x;
        if (before >= roomy && (after >= roomy || i + 1 == count))
            draw_event(self, &lane, &spans[i], after);
    }
}
