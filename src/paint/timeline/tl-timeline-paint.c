/* One frame. All cores paint its lanes; then one thread adds text and arrows. */
#include "tl-arrows.h"
#include "tl-brush.h"
#include "tl-label.h"
#include "tl-margins.h"
#include "tl-names.h"
#include "tl-workers.h"

#include <string.h>

enum {
    MOST_BRUSHES = 6,
    TICK_SPACING = 96,
    GRID_ALPHA = 14,
    BAND_ALPHA = 12,
    BORDER_ALPHA = 36,
    LIFE_ALPHA = 50
};

/* One lane of a row, with the gap below it. */
typedef struct {
    const TlRow *row;
    guint32 lane;
    TlBox box;
    TlDigest *digest;
} Band;

typedef struct {
    TlTimeline *timeline;
    TlCanvas canvas;
    TlRuler ruler;
    TlPixel *plain; /* a line of the lanes' background, without the ruler's grid */
    TlPixel *grid;
    GArray *bands;
    gint64 deadline;
    gint64 patience; /* for each digest */
    gint next_brush;
    gint next_job;
} Frame;

enum {
    JOB_OVERVIEW,
    JOB_ARROWS,
    JOB_FIRST_BAND
};

static TlPixel get_tone(const TlTimeline *timeline, guint alpha) {
    return tl_pixel_blend(timeline->theme.background, timeline->theme.text, alpha);
}

static TlDigest *keep_digest(TlTimeline *timeline, GHashTable *earlier, guint32 container) {
    gpointer digest = NULL;

    if (!g_hash_table_steal_extended(earlier, GUINT_TO_POINTER(container), NULL, &digest))
        digest = tl_digest_new(timeline->legend, container);
    g_hash_table_insert(timeline->digests, GUINT_TO_POINTER(container), digest);
    return digest;
}

static void list_bands(Frame *frame) {
    TlTimeline *timeline = frame->timeline;
    g_autoptr(GHashTable) earlier = timeline->digests;

    timeline->digests = g_hash_table_new_similar(earlier);
    for (int y = timeline->lanes.y; tl_timeline_find_row(timeline, y) != TL_NO_ID;) {
        const TlRow *row = tl_rows_get(timeline->rows, tl_timeline_find_row(timeline, y));
        const int top = (int)tl_timeline_get_row_y(timeline, row);
        const int lane = MIN((y - top) / row->lane_height, (int)row->n_lanes - 1);
        const int above = lane * row->lane_height;
        const int height = lane + 1 < (int)row->n_lanes ? row->lane_height : row->height - above;
        Band band = {row, lane, {0, top + above, timeline->width, height}};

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

static void paint_lane(TlBrush *brush, const Band *band, TlBox box) {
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

static void paint_band(const Frame *frame, TlBrush *brush, const Band *band) {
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
    brush->deadline =
        band->digest != NULL ? g_get_monotonic_time() + frame->patience : frame->deadline;
    paint_lane(brush, band, box);
    if (row->kind == TL_ROW_BARE && row->can_fold && !row->is_folded)
        tl_canvas_fill(&canvas, (TlBox){0, box.y, timeline->width, box.height},
                       timeline->theme.text, BAND_ALPHA);
}

static void paint_overview(const Frame *frame, TlBrush *brush) {
    const TlTimeline *timeline = frame->timeline;
    const int inset = 2 * timeline->scale;
    const TlBox whole = timeline->overview;
    const TlBox box = {whole.x, whole.y + inset, whole.width, whole.height - inset};
    const guint n_captions = brush->captions->len;

    tl_canvas_fill(&frame->canvas, (TlBox){0, 0, timeline->width, timeline->lanes.y},
                   timeline->theme.background, TL_OPAQUE);
    brush->canvas = tl_canvas_within(&frame->canvas, box);
    brush->background = frame->plain;
    brush->deadline = g_get_monotonic_time() + frame->patience;
    tl_brush_paint_digest(brush, timeline->whole_digest, timeline->bounds, box);
    g_array_set_size(brush->captions, n_captions);
}

static void work(gpointer data) {
    Frame *frame = data;
    TlBrush *brush = frame->timeline->brushes->pdata[g_atomic_int_add(&frame->next_brush, 1)];

    g_array_set_size(brush->captions, 0);
    brush->is_rough = FALSE;
    for (;;) {
        const guint job = g_atomic_int_add(&frame->next_job, 1);
        if (job == JOB_OVERVIEW)
            paint_overview(frame, brush);
        else if (job == JOB_ARROWS)
            tl_arrows_choose(frame->timeline);
        else if (job - JOB_FIRST_BAND < frame->bands->len)
            paint_band(frame, brush, &g_array_index(frame->bands, Band, job - JOB_FIRST_BAND));
        else
            return;
    }
}

static void prepare_brushes(TlTimeline *timeline) {
    GPtrArray *brushes = timeline->brushes;

    if (brushes->len > 0 && ((TlBrush *)brushes->pdata[0])->strip.width == timeline->lanes.width)
        return;
    g_ptr_array_set_size(brushes, 0);
    for (guint count = MIN(tl_workers_count(), MOST_BRUSHES); count > 0; count--)
        g_ptr_array_add(brushes, tl_brush_new(timeline));
}

static int get_tick_x(const Frame *frame, guint tick) {
    const TlBox lanes = frame->timeline->lanes;
    const double x =
        tl_timeline_get_x(frame->timeline, frame->ruler.first + tick * frame->ruler.step);

    return (int)CLAMP(x, lanes.x, lanes.x + lanes.width - 1);
}

static void prepare_background(const Frame *frame) {
    const TlTimeline *timeline = frame->timeline;

    for (int x = 0; x < timeline->lanes.width; x++)
        frame->grid[x] = frame->plain[x] = timeline->theme.background;
    for (guint t = 0; t < frame->ruler.n_ticks; t++)
        frame->grid[get_tick_x(frame, t) - timeline->lanes.x] = get_tone(timeline, GRID_ALPHA);
}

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

static void paint_borders(const Frame *frame) {
    const TlTimeline *timeline = frame->timeline;
    const TlCanvas *canvas = &frame->canvas;
    const TlBox lanes = timeline->lanes;
    const int scale = timeline->scale;
    const int used = (int)MIN(timeline->rows->height - timeline->scroll, lanes.height);
    const TlPixel border = get_tone(timeline, BORDER_ALPHA);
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
    for (guint t = 0; t < frame->ruler.n_ticks; t++)
        tl_canvas_fill(
            canvas, (TlBox){get_tick_x(frame, t), timeline->ruler.y, scale, timeline->ruler.height},
            border, TL_OPAQUE);
    frame_overview(timeline, canvas);
}

static void write_captions(const Frame *frame, const GArray *captions) {
    TlLettering *lettering = frame->timeline->lettering;

    for (guint i = 0; i < captions->len; i++) {
        const TlCaption *caption = &g_array_index(captions, TlCaption, i);
        const TlCanvas canvas = tl_canvas_within(&frame->canvas, caption->clip);
        g_autofree char *number = caption->text == NULL ? tl_number_format(caption->number) : NULL;
        const char *text = caption->text != NULL ? caption->text : number;

        if (strstr(text, "::") != NULL &&
            tl_lettering_measure(lettering, text) > caption->box.width)
            text = tl_label_skip_qualifiers(text);
        tl_lettering_write(lettering, &canvas, caption->box, text, caption->ink);
    }
}

static void write_names(const Frame *frame) {
    const TlRow *last = NULL;
    int written = 0;

    for (guint i = 0; i < frame->bands->len; i++) {
        const TlRow *row = g_array_index(frame->bands, Band, i).row;
        const TlCanvas window =
            tl_canvas_within(&frame->canvas, tl_timeline_get_row_window(frame->timeline, row));
        if (row != last)
            tl_names_paint(frame->timeline, &window, row, &written);
        last = row;
    }
}

static void gather_seen(TlMixer *all, TlMixer *part) {
    for (guint32 i = 0; i < part->n_listed; i++)
        tl_mixer_add(all, part->listed[i], part->weights[part->listed[i]]);
    tl_mixer_finish(part, 1, NULL);
}

/* Returns whether the frame is exact. */
static gboolean add_ink(const Frame *frame) {
    const TlTimeline *timeline = frame->timeline;
    TlBrush *first = timeline->brushes->pdata[0];
    gboolean is_rough = FALSE;

    tl_arrows_paint(timeline, &frame->canvas);
    for (guint i = 0; i < timeline->brushes->len; i++) {
        TlBrush *brush = timeline->brushes->pdata[i];
        write_captions(frame, brush->captions);
        is_rough |= brush->is_rough;
        if (brush != first)
            gather_seen(&first->seen, &brush->seen);
    }
    write_names(frame);
    tl_margins_write_ruler(timeline, &frame->canvas, &frame->ruler);
    tl_margins_write_key(timeline, &frame->canvas, &first->seen, is_rough);
    return !is_rough;
}

static guint count_unfinished_digests(const Frame *frame) {
    const TlDigest *whole = frame->timeline->whole_digest;
    return g_hash_table_size(frame->timeline->digests) + (whole->n_added < whole->tracks->len);
}

gboolean tl_timeline_paint(TlTimeline *self, cairo_surface_t *image, cairo_t *vector,
                           gint64 patience) {
    g_autofree TlPixel *plain = g_new(TlPixel, self->lanes.width);
    g_autofree TlPixel *grid = g_new(TlPixel, self->lanes.width);
    g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Band));
    Frame frame = {
        self,
        {(TlPixel *)cairo_image_surface_get_data(image),
         cairo_image_surface_get_stride(image) / sizeof(TlPixel),
         {0, 0, self->width, self->height}},
        tl_ruler_new(self->trace, self->range,
                     (double)self->lanes.width / TICK_SPACING / self->scale),
        plain,
        grid,
        bands,
        g_get_monotonic_time() + patience,
    };

    cairo_surface_flush(image);
    prepare_brushes(self);
    prepare_background(&frame);
    list_bands(&frame);
    frame.patience =
        patience * self->brushes->len / MAX(count_unfinished_digests(&frame), self->brushes->len);
    tl_workers_run(self->brushes->len, work, &frame);
    paint_borders(&frame);
    if (vector != NULL) {
        cairo_surface_mark_dirty(image);
        cairo_set_source_surface(vector, image, 0, 0);
        cairo_pattern_set_filter(cairo_get_source(vector), CAIRO_FILTER_NEAREST);
        cairo_paint(vector);
        frame.canvas.vector = vector;
        return add_ink(&frame);
    }

    const gboolean is_exact = add_ink(&frame);
    cairo_surface_mark_dirty(image);
    return is_exact;
}
