#include "tl-frame.h"

#include "tl-arrows.h"
#include "tl-workers.h"

#include <string.h>

enum {
    MOST_BRUSHES = 6,
    TICK_SPACING = 96,
    GRID_ALPHA = 14,
    BAND_ALPHA = 12,
    RULE_ALPHA = 30,
    LIFE_ALPHA = 50
};

enum {
    JOB_OVERVIEW,
    JOB_ARROWS,
    JOB_FIRST_BAND
};

static TlDigest *keep_digest(TlTimeline *timeline, GHashTable *earlier, guint32 container) {
    gpointer digest = NULL;

    if (!g_hash_table_steal_extended(earlier, GUINT_TO_POINTER(container), NULL, &digest))
        digest = tl_digest_new(timeline->legend, timeline->tree, container);
    g_hash_table_insert(timeline->digests, GUINT_TO_POINTER(container), digest);
    return digest;
}

static void list_bands(TlFrame *frame) {
    TlTimeline *timeline = frame->timeline;
    g_autoptr(GHashTable) earlier = timeline->digests;

    timeline->digests = g_hash_table_new_similar(earlier);
    for (int y = timeline->lanes.y; tl_timeline_find_row(timeline, y) != TL_NO_ID;) {
        const TlRow *row = tl_rows_get(timeline->rows, tl_timeline_find_row(timeline, y));
        const int top = (int)tl_timeline_get_row_y(timeline, row);
        const int lane = MIN((y - top) / row->lane_height, (int)row->n_lanes - 1);
        const int above = lane * row->lane_height;
        const int height = lane + 1 < (int)row->n_lanes ? row->lane_height : row->height - above;
        TlBand band = {row, lane, {0, top + above, timeline->width, height}};

        if (row->kind == TL_ROW_SUMMARY)
            band.digest = keep_digest(timeline, earlier, row->container);
        g_array_append_val(frame->bands, band);
        y = band.box.y + height;
    }
}

static void copy_line(const TlCanvas *canvas, TlBox box, const TlPixel *line) {
    box = tl_box_intersect(box, canvas->clip);
    for (int y = box.y; y < box.y + box.height; y++)
        memcpy(tl_canvas_at(canvas, box.x, y), line, box.width * sizeof *line);
}

static void paint_life(const TlBrush *brush, const TlRow *row, TlBox box) {
    const TlTimeline *timeline = brush->timeline;
    const TlContainer *container = &timeline->trace->containers[row->container];
    const double from = tl_timeline_get_x(timeline, container->start);
    const double to = tl_timeline_get_x(timeline, container->end);
    const int left = (int)CLAMP(from, -1, timeline->width);
    const int right = (int)CLAMP(to + 1, -1, timeline->width);

    copy_line(&brush->canvas, box, brush->background);
    if (!row->can_fold || row->is_folded)
        tl_canvas_fill(&brush->canvas,
                       (TlBox){left, box.y + box.height / 2, right - left, timeline->scale},
                       timeline->theme.text, LIFE_ALPHA);
}

static void paint_lane(TlBrush *brush, const TlBand *band, TlBox box) {
    const TlTimeline *timeline = brush->timeline;
    const TlRow *row = band->row;

    if (row->kind == TL_ROW_BARE) {
        paint_life(brush, row, box);
        return;
    }
    if (row->kind == TL_ROW_SUMMARY) {
        tl_brush_paint_digest(brush, band->digest, timeline->range, box);
        return;
    }

    const TlTrack *track = &timeline->trace->tracks[row->track];
    const TlKind kind = tl_trace_get_kind(timeline->trace, track);
    if (kind == TL_KIND_STATE)
        tl_brush_paint_states(brush, track, row->is_merged ? TL_INNERMOST : band->lane, box);
    else if (kind == TL_KIND_EVENT)
        tl_brush_paint_events(brush, track, box);
    else
        tl_brush_paint_variable(brush, track, box);
}

/* Whether a container of several lanes ends with it, or begins after it. */
static gboolean ends_group(const TlRows *rows, const TlRow *row) {
    const TlRow *next = row + 1 < tl_rows_get(rows, rows->all->len) ? row + 1 : row;

    return (next == row || next->is_first) &&
           (!row->is_only || row->n_lanes > 1 || !next->is_only || next->n_lanes > 1);
}

static void paint_band(const TlFrame *frame, TlBrush *brush, const TlBand *band) {
    const TlTimeline *timeline = frame->timeline;
    const TlRow *row = band->row;
    const TlCanvas window =
        tl_canvas_within(&frame->canvas, tl_timeline_get_row_window(timeline, row));
    const TlCanvas canvas = tl_canvas_within(&window, band->box);
    const int spacing = row->kind == TL_ROW_SUMMARY ? 2 : 1;
    const int gap = row->lane_height >= 5 * timeline->scale ? spacing * timeline->scale : 0;
    const TlBox box = {timeline->lanes.x, band->box.y, timeline->lanes.width,
                       row->lane_height - gap};

    tl_canvas_fill(&canvas, (TlBox){0, box.y, box.x, band->box.height}, timeline->theme.background,
                   TL_OPAQUE);
    copy_line(&canvas, (TlBox){box.x, box.y + box.height, box.width, band->box.height},
              frame->grid);
    brush->canvas = tl_canvas_within(&canvas, box);
    brush->background = frame->grid;
    paint_lane(brush, band, box);
    if (gap > 0 && band->lane + 1 == row->n_lanes && ends_group(timeline->rows, row))
        tl_canvas_fill(&canvas,
                       (TlBox){0, box.y + band->box.height - timeline->scale, timeline->width,
                               timeline->scale},
                       timeline->theme.text, RULE_ALPHA);
    if (row->kind == TL_ROW_BARE && row->can_fold && !row->is_folded)
        tl_canvas_fill(&canvas, (TlBox){0, box.y, timeline->width, box.height},
                       timeline->theme.text, BAND_ALPHA);
}

static void paint_overview(const TlFrame *frame, TlBrush *brush) {
    const TlTimeline *timeline = frame->timeline;
    const int inset = 2 * timeline->scale;
    const TlBox whole = timeline->overview;
    const TlBox box = {whole.x, whole.y + inset, whole.width, whole.height - inset};
    const guint n_captions = brush->captions->len;

    tl_canvas_fill(&frame->canvas, (TlBox){0, 0, timeline->width, timeline->lanes.y},
                   timeline->theme.background, TL_OPAQUE);
    brush->canvas = tl_canvas_within(&frame->canvas, box);
    brush->background = frame->plain;
    brush->grain = 1;
    tl_brush_paint_digest(brush, timeline->whole_digest, timeline->bounds, box);
    g_array_set_size(brush->captions, n_captions);
}

static void prepare_brushes(TlTimeline *timeline) {
    GPtrArray *brushes = timeline->brushes;

    if (brushes->len > 0 && ((TlBrush *)brushes->pdata[0])->strip.width == timeline->lanes.width)
        return;
    g_ptr_array_set_size(brushes, 0);
    for (guint count = MIN(tl_workers_count(), MOST_BRUSHES); count > 0; count--)
        g_ptr_array_add(brushes, tl_brush_new(timeline));
}

int tl_frame_get_tick_x(const TlFrame *self, guint tick) {
    const TlBox lanes = self->timeline->lanes;
    const double x = tl_timeline_get_x(self->timeline, self->ruler.first + tick * self->ruler.step);

    return (int)CLAMP(x, lanes.x, lanes.x + lanes.width - 1);
}

static void prepare_background(const TlFrame *frame) {
    const TlTimeline *timeline = frame->timeline;

    for (int x = 0; x < timeline->lanes.width; x++)
        frame->grid[x] = frame->plain[x] = timeline->theme.background;
    for (guint t = 0; t < frame->ruler.n_ticks; t++)
        frame->grid[tl_frame_get_tick_x(frame, t) - timeline->lanes.x] =
            tl_pixel_blend(timeline->theme.background, timeline->theme.text, GRID_ALPHA);
}

TlFrame *tl_frame_new(TlTimeline *timeline, cairo_surface_t *image) {
    const int width = timeline->lanes.width;
    TlFrame *self = g_new(TlFrame, 1);

    cairo_surface_flush(image);
    *self = (TlFrame){
        .timeline = timeline,
        .canvas = {(TlPixel *)cairo_image_surface_get_data(image),
                   cairo_image_surface_get_stride(image) / sizeof(TlPixel),
                   {0, 0, timeline->width, timeline->height}},
        .ruler = tl_ruler_new(timeline->trace, timeline->range,
                              (double)width / TICK_SPACING / timeline->scale),
        .plain = g_new(TlPixel, width),
        .grid = g_new(TlPixel, width),
        .bands = g_array_new(FALSE, FALSE, sizeof(TlBand)),
    };
    prepare_brushes(timeline);
    for (guint i = 0; i < timeline->brushes->len; i++)
        tl_brush_reset(timeline->brushes->pdata[i]);
    prepare_background(self);
    list_bands(self);
    return self;
}

void tl_frame_free(TlFrame *self) {
    g_array_unref(self->bands);
    g_free(self->grid);
    g_free(self->plain);
    g_free(self);
}

guint tl_frame_count_jobs(const TlFrame *self) {
    return JOB_FIRST_BAND + self->bands->len;
}

void tl_frame_do_job(const TlFrame *self, guint job, TlBrush *brush, gint64 patience) {
    brush->digest_deadline = g_get_monotonic_time() + patience;
    if (job == JOB_OVERVIEW)
        paint_overview(self, brush);
    else if (job == JOB_ARROWS)
        brush->is_rough |= !tl_arrows_choose(self->timeline, !self->is_sketch);
    else
        paint_band(self, brush, &g_array_index(self->bands, TlBand, job - JOB_FIRST_BAND));
}
