/* Variables, and the digests of folded containers. */
#include "tl-brush.h"

#include <math.h>

enum {
    AREA_ALPHA = 80,
    OTHERS_ALPHA = 128,
    ZERO_ALPHA = 70,
    WIDEST_NUMBER = 44,
    CELL_WIDTH = 2
};

static int to_y(TlBounds scale, double value, int room) {
    const double share = (value - scale.least) / (scale.greatest - scale.least);
    return (int)(room * (1 - fmin(fmax(share, 0), 1)) + 0.5);
}

void tl_brush_plot(TlBrush *self, guint32 n_stretches, guint32 type, TlBox box) {
    const TlTimeline *timeline = self->timeline;
    const TlBounds scale = tl_course_get_scale(&timeline->trace->types[type]);
    const TlPixel colour = tl_legend_get_type_colour(timeline->legend, type);
    const TlPixel line = tl_pixel_blend(colour, timeline->theme.text, TL_OPAQUE / 8);
    const TlPixel area = tl_pixel_blend(timeline->theme.background, colour, AREA_ALPHA);
    const int thickness = MIN(timeline->scale, box.height);
    const TlStrip strip = self->strip;

    tl_strip_reset(&self->strip, self->background, 1);
    for (guint32 i = 0; i < n_stretches; i++) {
        const TlStretch *stretch = &self->scratch.stretches[i];
        const int top = to_y(scale, stretch->bounds.greatest, box.height - thickness);
        const int bottom = to_y(scale, stretch->bounds.least, box.height - thickness) + thickness;
        const int width = (int)(stretch->right - stretch->left);

        for (guint32 x = stretch->left; x < stretch->right; x++) {
            strip.middle[x] = line;
            strip.lower[x] = area;
            strip.middle_top[x] = top;
            strip.lower_top[x] = bottom;
        }
        if (stretch->bounds.least == stretch->bounds.greatest &&
            width >= WIDEST_NUMBER * timeline->scale)
            tl_brush_add_caption(self,
                                 (TlCaption){{box.x + (int)stretch->left, box.y, width, box.height},
                                             .number = stretch->bounds.least,
                                             .ink = timeline->theme.text});
    }
    tl_strip_draw(&self->strip, &self->canvas, box, 0);
    if (scale.least < 0)
        tl_canvas_fill(
            &self->canvas,
            (TlBox){box.x, box.y + to_y(scale, 0, box.height - thickness), box.width, thickness},
            timeline->theme.text, ZERO_ALPHA);
}

void tl_brush_paint_variable(TlBrush *self, const TlTrack *track, TlBox box) {
    const int grain = track->count > (guint64)box.width / 2 ? self->grain : 1;
    TlStretch *stretches = self->scratch.stretches;
    const guint32 count =
        tl_course_follow(self->timeline->trace, track, tl_brush_get_axis(self, grain), stretches);

    self->is_coarse |= grain > 1;
    for (guint32 i = 0; grain > 1 && i < count; i++) {
        stretches[i].left *= grain;
        stretches[i].right = MIN(stretches[i].right * grain, (guint32)box.width);
    }
    tl_brush_plot(self, count, track->type, box);
}

static TlBox get_cell_box(const TlDigest *digest, guint32 cell, TlBox box) {
    const int left = (int)(cell * box.width / digest->axis.n_columns);
    const int right = (int)((cell + 1) * box.width / digest->axis.n_columns);

    return (TlBox){box.x + left, box.y, right - left, box.height};
}

static void plot_mean(TlBrush *self, const TlDigest *digest, TlBox box) {
    TlStretch *stretches = self->scratch.stretches;
    guint32 count = 0;

    for (guint32 c = digest->left; c < digest->right; c++) {
        const TlBounds mean = {digest->sums[c].least / digest->n_added,
                               digest->sums[c].greatest / digest->n_added};
        const TlBox cell = get_cell_box(digest, c, (TlBox){.width = box.width});

        if (count == 0 || stretches[count - 1].bounds.least != mean.least ||
            stretches[count - 1].bounds.greatest != mean.greatest)
            stretches[count++] = (TlStretch){cell.x, .bounds = mean};
        stretches[count - 1].right = cell.x + cell.width;
    }
    tl_brush_plot(self, count, digest->type, box);
}

/* Each value keeps its place in the pile from column to column. */
static int sort_by_value(const TlDigestCell *cell, TlWeight sorted[TL_DIGEST_SIZE]) {
    int count = 0;

    for (; count < TL_DIGEST_SIZE && cell->weights[count] > 0; count++) {
        int place = count;
        for (; place > 0 && sorted[place - 1].value > cell->values[count]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (TlWeight){cell->values[count], cell->weights[count]};
    }
    return count;
}

static void fill_columns(const TlCanvas *canvas, TlBox box, int from, int to, TlPixel pixel) {
    const int bottom = MIN(box.y + box.height - from, canvas->clip.y + canvas->clip.height);

    for (int y = MAX(box.y + box.height - to, canvas->clip.y); y < bottom; y++)
        for (int x = 0; x < box.width; x++)
            *tl_canvas_at(canvas, box.x + x, y) = pixel;
}

/* The height is the share of the tracks that are in each value. The rarer values together are a
 * pale shade of the strongest, which so tells what dominates even among very many. */
static void pile_up(TlBrush *self, const TlDigestCell *cell, guint32 n_tracks, TlBox box) {
    const TlTimeline *timeline = self->timeline;
    const double pixels_per_weight = (double)box.height / n_tracks;
    TlWeight sorted[TL_DIGEST_SIZE];
    const int count = sort_by_value(cell, sorted);
    double total = cell->total;
    double below = 0;
    int filled = 0;
    double most = 0;
    TlPixel strongest = timeline->theme.background;

    for (int i = 0; i < count; i++) {
        const TlPixel pixel = tl_brush_get_pixel(timeline, sorted[i].value);
        if (pixel == TL_PIXEL_HIDDEN) {
            total -= sorted[i].weight;
            continue;
        }
        below += sorted[i].weight;
        strongest = sorted[i].weight > most ? pixel : strongest;
        most = MAX(most, sorted[i].weight);
        tl_mixer_add(&self->seen, sorted[i].value, sorted[i].weight / n_tracks);

        const int top = CLAMP((int)(below * pixels_per_weight + 0.5), 1, box.height);
        fill_columns(&self->canvas, box, filled, top, pixel);
        filled = top;
    }
    fill_columns(&self->canvas, box, filled,
                 MIN((int)(total * pixels_per_weight + 0.5), box.height),
                 tl_pixel_blend(timeline->theme.background, most > 0 ? strongest : TL_PIXEL_GREY,
                                OTHERS_ALPHA));
}

/* Among many tracks, what is rare in each is common; only the longest of those are marked. */
static void mark_rare_cells(TlBrush *self, const TlDigest *digest, TlBox box) {
    enum {
        NEIGHBOURHOOD = 24
    };
    const TlDigestCell *cells = digest->cells;

    for (guint32 c = 0; c < digest->axis.n_columns; c++) {
        const guint32 end = MIN(c + NEIGHBOURHOOD, digest->axis.n_columns);
        guint32 other = c > NEIGHBOURHOOD ? c - NEIGHBOURHOOD : 0;

        if (cells[c].rare_length == 0)
            continue;
        while (other < end && (other < c ? cells[other].rare_length < cells[c].rare_length
                                         : cells[other].rare_length <= cells[c].rare_length))
            other++;
        if (other == end)
            tl_brush_mark_rare(self, get_cell_box(digest, c, box), cells[c].rare_value);
    }
}

void tl_brush_paint_digest(TlBrush *self, TlDigest *digest, TlTimeRange range, TlBox box) {
    const guint32 most_cells = MAX(box.width / (CELL_WIDTH * self->timeline->scale), 1);
    const gboolean is_same_time =
        digest->axis.range.from == range.from && digest->axis.range.to == range.to;
    /* Scrolling up and down keeps what has been added up. */
    const TlTimeAxis axis = {range, is_same_time && digest->axis.n_columns == most_cells
                                        ? most_cells
                                        : MAX(most_cells / self->grain, 1)};

    self->is_coarse |= axis.n_columns < most_cells;

    self->is_rough |= !tl_digest_refine(digest, axis, &self->scratch, self->digest_deadline);
    if (digest->kind == TL_KIND_VARIABLE) {
        plot_mean(self, digest, box);
        return;
    }
    tl_strip_reset(&self->strip, self->background, 1);
    tl_strip_draw(&self->strip, &self->canvas, box, box.height);
    for (guint32 c = 0; c < axis.n_columns; c++)
        if (digest->cells[c].total > 0)
            pile_up(self, &digest->cells[c], digest->n_added, get_cell_box(digest, c, box));
    mark_rare_cells(self, digest, box);
}
