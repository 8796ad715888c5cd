#include "tl-matrix-chart-private.h"

#include "tl-label.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MARGIN = 10,
    GAP = 6,
    TICK = 3,
    CAPTION_ROOM = 210,
    WIDEST_NAME = 150,
    NAMES_MEASURED = 24,
    WIDEST_ASPECT = 3, /* of a cell, in a wide and low chart */
    LARGEST_CELL = 140,
    SMALLEST_SPACED_CELL = 8,
    MOST_BINS_AS_SHAPES = 64,
    NARROWEST_NUMBERED_CELL = 24,
    SCALE_WIDTH = 12,
    SCALE_ROOM = 96,
    TALLEST_SCALE = 260
};

static double set_name(const TlMatrixChart *self, TlSide side, guint32 bin, double width) {
    guint32 count;
    const char *name = tl_words_get_container(self->matrix->trace,
                                              *tl_matrix_get_bin(self->matrix, side, bin, &count));

    return tl_label_set_two_ends(self->chart.layout, name, width);
}

static double measure_names(const TlMatrixChart *self, TlSide side) {
    const guint32 n_bins = self->matrix->n_bins;
    const guint32 count = MIN(n_bins, NAMES_MEASURED);
    const double most = MIN(WIDEST_NAME, self->chart.width / 5);
    double widest = 0;

    for (guint32 i = 1; i <= count; i++)
        widest = fmax(widest, set_name(self, side, n_bins * i / count - 1, most));
    return widest;
}

/* Centres the plot with its axes and scale. */
static void lay_out(TlMatrixChart *self, double name_width) {
    const TlChart *chart = &self->chart;
    const double n = self->matrix->n_bins;
    const gboolean is_low = tl_matrix_chart_is_low(chart->width, chart->height);
    const double left = (is_low ? CAPTION_ROOM : chart->row_height) + name_width + 2 * GAP;
    const double top = (is_low ? chart->row_height : GAP + 3 * chart->row_height) + TICK;
    const double width = chart->width - left - SCALE_ROOM - 2 * MARGIN;
    const double height = chart->height - top - MARGIN;
    const double widest = CLAMP(floor(width / n), 1, LARGEST_CELL);

    self->cell_height = CLAMP(floor(height / n), 1, widest);
    self->cell_width = MIN(widest, WIDEST_ASPECT * self->cell_height);
    self->plot =
        (cairo_rectangle_t){round(MARGIN + left + fmax(width - n * self->cell_width, 0) / 2),
                            round(top), n * self->cell_width, n * self->cell_height};
}

static TlColour get_dim(const TlChart *chart) {
    return tl_colour_with_alpha(chart->colours.text, 0.62F);
}

static void write_centred(const TlChart *chart, cairo_t *cr, cairo_rectangle_t box,
                          const char *text, TlColour ink) {
    tl_label_set_text(chart->layout, text, chart->width - 2 * MARGIN);
    tl_chart_show_layout(chart, cr, box, 0.5, ink);
}

static void paint_titles_beside(const TlMatrixChart *self, cairo_t *cr) {
    const TlChart *chart = &self->chart;
    g_auto(GStrv) facts = tl_matrix_chart_dup_caption(self);
    cairo_rectangle_t line = {MARGIN, GAP, CAPTION_ROOM, chart->row_height};

    for (char **fact = facts; *fact != NULL; fact++) {
        tl_label_set_text(chart->layout, *fact, line.width);
        tl_chart_show_layout(chart, cr, line, 0, chart->colours.text);
        line.y += line.height;
    }
    tl_label_set_text(chart->layout, _("Rows send, columns receive"), line.width);
    tl_chart_show_layout(chart, cr, line, 0, get_dim(chart));
}

static void paint_titles(const TlMatrixChart *self, cairo_t *cr, double name_width) {
    const TlChart *chart = &self->chart;
    const cairo_rectangle_t plot = self->plot;
    const double line = chart->row_height;
    g_auto(GStrv) facts = tl_matrix_chart_dup_caption(self);
    g_autofree char *caption = g_strjoinv("  ·  ", facts);

    write_centred(chart, cr, (cairo_rectangle_t){0, GAP, chart->width, line}, caption,
                  chart->colours.text);
    write_centred(chart, cr, (cairo_rectangle_t){plot.x, GAP + line, plot.width, line},
                  _("Receiver"), get_dim(chart));
    cairo_save(cr);
    cairo_translate(cr, plot.x - name_width - 2 * GAP - line, plot.y + plot.height);
    cairo_rotate(cr, -G_PI_2);
    write_centred(chart, cr, (cairo_rectangle_t){0, 0, plot.height, line}, _("Sender"),
                  get_dim(chart));
    cairo_restore(cr);
}

/* Every so many bins have a name: a power of two, as the groups of a machine tend to be. */
static guint32 choose_stride(double cell, double needed) {
    guint32 stride = 1;

    while (stride * cell < needed)
        stride *= 2;
    return stride;
}

static void paint_names(const TlMatrixChart *self, cairo_t *cr, double sender_width) {
    const TlChart *chart = &self->chart;
    const double line = chart->row_height;
    const double receiver_width = measure_names(self, TL_RECEIVERS);
    const guint32 row_stride = choose_stride(self->cell_height, line - GAP);
    const guint32 column_stride = choose_stride(self->cell_width, receiver_width + GAP);

    for (guint32 row = 0; row < self->matrix->n_bins; row += row_stride) {
        const double middle = self->plot.y + floor((row + 0.5) * self->cell_height);
        set_name(self, TL_SENDERS, row, sender_width + GAP);
        tl_chart_show_layout(chart, cr,
                             (cairo_rectangle_t){0, middle - line / 2, self->plot.x - GAP, line}, 1,
                             chart->colours.text);
        tl_chart_fill(cr, (cairo_rectangle_t){self->plot.x - TICK, middle, TICK, 1},
                      get_dim(chart));
    }
    for (guint32 column = 0; column < self->matrix->n_bins; column += column_stride) {
        const double middle = self->plot.x + floor((column + 0.5) * self->cell_width);
        set_name(self, TL_RECEIVERS, column, receiver_width + GAP / 2.0);
        tl_chart_show_layout(chart, cr,
                             (cairo_rectangle_t){middle, self->plot.y - TICK - line, 0, line}, 0.5,
                             chart->colours.text);
        tl_chart_fill(cr, (cairo_rectangle_t){middle, self->plot.y - TICK, 1, TICK},
                      get_dim(chart));
    }
}

/* A cell with links has a colour even if they add up to nothing. */
static TlColour get_cell_colour(const TlMatrixChart *self, const TlTraffic *cell) {
    if (cell->sums[TL_MEASURE_COUNT] == 0)
        return tl_colour_with_alpha(self->chart.colours.text, 0.055F);
    return tl_heat_get_colour(tl_heat_scale_get_place(&self->scale, cell->sums[self->measure]),
                              self->chart.colours.background);
}

static char *format_cell(const TlMatrixChart *self, const TlTraffic *cell) {
    return tl_measure_format(self->measure, self->matrix->trace, cell->sums[self->measure]);
}

static gboolean has_room_for_numbers(const TlMatrixChart *self) {
    const TlMatrix *matrix = self->matrix;

    if (self->cell_width < NARROWEST_NUMBERED_CELL ||
        self->cell_height < self->chart.row_height - GAP)
        return FALSE;
    for (guint32 c = 0; c < matrix->n_bins * matrix->n_bins; c++) {
        g_autofree char *text = matrix->cells[c].sums[TL_MEASURE_COUNT] > 0
                                    ? format_cell(self, &matrix->cells[c])
                                    : NULL;
        if (text != NULL &&
            tl_label_set_text(self->chart.layout, text, -1) > self->cell_width - GAP)
            return FALSE;
    }
    return TRUE;
}

static void paint_cells_as_shapes(const TlMatrixChart *self, cairo_t *cr) {
    const guint32 n_bins = self->matrix->n_bins;
    const int gap = self->cell_height >= SMALLEST_SPACED_CELL;
    const gboolean has_numbers = has_room_for_numbers(self);

    for (guint32 c = 0; c < n_bins * n_bins; c++) {
        const TlTraffic *cell = &self->matrix->cells[c];
        const TlColour fill = get_cell_colour(self, cell);
        cairo_rectangle_t box = tl_matrix_chart_make_mark(self, c / n_bins, c % n_bins).box;

        box.width -= gap;
        box.height -= gap;
        tl_chart_fill(cr, box, fill);
        if (has_numbers && cell->sums[TL_MEASURE_COUNT] > 0) {
            g_autofree char *text = format_cell(self, cell);
            write_centred(&self->chart, cr, box, text, tl_palette_get_ink(fill));
        }
    }
}

static guint32 pack(TlColour colour) {
    const float full = 255 * colour.alpha;
    return (guint32)lrintf(full) << 24 | (guint32)lrintf(full * colour.red) << 16 |
           (guint32)lrintf(full * colour.green) << 8 | (guint32)lrintf(full * colour.blue);
}

/* The image has the plot's own size, because viewers of SVG blur one that is enlarged. */
static void paint_cells_as_image(const TlMatrixChart *self, cairo_t *cr) {
    const guint32 n_bins = self->matrix->n_bins;
    const gsize width = (gsize)self->cell_width;
    const gsize height = (gsize)self->cell_height;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)self->plot.width,
                                                        (int)self->plot.height);
    const gsize stride = cairo_image_surface_get_stride(image) / sizeof(guint32);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);

    for (guint32 row = 0; pixels != NULL && row < n_bins; row++) {
        guint32 *line = pixels + row * height * stride;
        for (guint32 column = 0; column < n_bins; column++) {
            const guint32 pixel =
                pack(get_cell_colour(self, tl_matrix_get_cell(self->matrix, row, column)));
            for (gsize x = 0; x < width; x++)
                line[column * width + x] = pixel;
        }
        for (gsize y = 1; y < height; y++)
            memcpy(line + y * stride, line, stride * sizeof *line);
    }
    cairo_surface_mark_dirty(image);
    cairo_set_source_surface(cr, image, self->plot.x, self->plot.y);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

static void paint_scale(const TlMatrixChart *self, cairo_t *cr) {
    const TlChart *chart = &self->chart;
    const double line = chart->row_height;
    const double left = self->plot.x + self->plot.width + 3 * GAP;
    const int height = (int)MIN(self->plot.height, TALLEST_SCALE);
    const int n_steps = 1 + (height >= 4 * line) + 2 * (height >= 8 * line);

    for (int y = 0; y < height; y++)
        tl_chart_fill(cr,
                      (cairo_rectangle_t){left, self->plot.y + y, SCALE_WIDTH, MIN(2, height - y)},
                      tl_heat_get_colour(1 - (y + 0.5) / height, chart->colours.background));
    for (int s = 0; s <= n_steps; s++) {
        const double exact = tl_heat_scale_get_amount(&self->scale, (double)s / n_steps);
        const double amount = self->measure != TL_MEASURE_TIME ? round(exact) : exact;
        const double y = self->plot.y +
                         round((height - 1) * (1 - tl_heat_scale_get_place(&self->scale, amount)));
        g_autofree char *text = tl_measure_format(self->measure, self->matrix->trace, amount);

        tl_label_set_text(chart->layout, text, -1);
        tl_chart_show_layout(chart, cr,
                             (cairo_rectangle_t){left + SCALE_WIDTH + GAP, y - line / 2, 0, line},
                             0, chart->colours.text);
        tl_chart_fill(cr, (cairo_rectangle_t){left + SCALE_WIDTH, y, TICK, 1}, get_dim(chart));
    }
}

/* Outlines the rows that have one of the selected locations. */
static void paint_selection(const TlMatrixChart *self, cairo_t *cr) {
    const TlLocationRange selected = self->chart.locations;
    guint32 first = TL_NO_ID;
    guint32 last = 0;

    if (selected.count == tl_run_get_n_locations(self->chart.run))
        return;
    for (guint32 row = 0; row < self->matrix->n_bins; row++) {
        const TlLocationRange own = tl_matrix_find_locations(self->matrix, TL_SENDERS, row);
        if (own.count > 0 && own.first < selected.first + selected.count &&
            selected.first < own.first + own.count) {
            first = MIN(first, row);
            last = row;
        }
    }
    if (first != TL_NO_ID)
        tl_chart_outline(
            cr,
            (cairo_rectangle_t){self->plot.x - 1, self->plot.y + first * self->cell_height - 1,
                                self->plot.width + 1, (last - first + 1) * self->cell_height + 2},
            self->chart.colours.accent, 1);
}

void tl_matrix_chart_paint(TlChart *chart, cairo_t *cr) {
    TlMatrixChart *self = (TlMatrixChart *)chart;
    const double name_width = measure_names(self, TL_SENDERS);

    lay_out(self, name_width);
    if (tl_matrix_chart_is_low(chart->width, chart->height))
        paint_titles_beside(self, cr);
    else
        paint_titles(self, cr, name_width);
    paint_names(self, cr, name_width);
    if (self->matrix->n_bins <= MOST_BINS_AS_SHAPES)
        paint_cells_as_shapes(self, cr);
    else
        paint_cells_as_image(self, cr);
    if (self->scale.greatest > 0)
        paint_scale(self, cr);
    paint_selection(self, cr);

    const TlMark focus =
        tl_matrix_chart_make_mark(self, (guint32)chart->focus.row, chart->focus.series);
    g_array_append_val(chart->marks, focus);
}
