#include "tl-matrix-chart-private.h"

#include "tl-csv.h"
#include "tl-picture.h"
#include "tl-quantity.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SMALLEST_CELL = 3,
    ROOM_BESIDE = 260,
    ROOM_ABOVE_AND_BELOW = 100,
    SMALLEST_LOW_CELL = 2,
    LOW_ROOM_ABOVE_AND_BELOW = 36,
    TALLEST_LOW_CHART = 360,
    LEAST_LOW_EXCESS = 520, /* of its width over its height */
    FEWEST_BINS = 8
};

TlMark tl_matrix_chart_make_mark(const TlMatrixChart *self, guint32 row, guint32 column) {
    return (TlMark){{self->plot.x + column * self->cell_width,
                     self->plot.y + row * self->cell_height, self->cell_width, self->cell_height},
                    TL_NO_ID,
                    TL_NO_ID,
                    .row = row,
                    .series = (int)column};
}

gboolean tl_matrix_chart_pick(const TlChart *chart, double x, double y, TlMark *mark) {
    const TlMatrixChart *self = (const TlMatrixChart *)chart;

    x -= self->plot.x;
    y -= self->plot.y;
    if (x < 0 || x >= self->plot.width || y < 0 || y >= self->plot.height)
        return FALSE;
    *mark = tl_matrix_chart_make_mark(self, (guint32)(y / self->cell_height),
                                      (guint32)(x / self->cell_width));
    return TRUE;
}

gboolean tl_matrix_chart_is_low(double width, double height) {
    return height <= TALLEST_LOW_CHART && width >= height + LEAST_LOW_EXCESS;
}

guint32 tl_matrix_chart_count_bins(int width, int height) {
    const int side = MIN(width - ROOM_BESIDE, height - ROOM_ABOVE_AND_BELOW);
    const int count = tl_matrix_chart_is_low(width, height)
                          ? (height - LOW_ROOM_ABOVE_AND_BELOW) / SMALLEST_LOW_CELL
                          : side / SMALLEST_CELL;

    return (guint32)MAX(count, FEWEST_BINS);
}

GStrv tl_matrix_chart_dup_caption(const TlMatrixChart *self) {
    const TlMatrix *matrix = self->matrix;
    const TlTrace *trace = matrix->trace;
    const guint32 n = matrix->n_members;
    g_autofree char *total =
        tl_measure_format(self->measure, trace, matrix->total.sums[self->measure]);
    GPtrArray *facts = g_ptr_array_new();

    g_ptr_array_add(facts,
                    g_strdup_printf(_("%s: %s"), tl_measure_get_label(self->measure), total));
    if (matrix->filter.type != TL_NO_ID)
        g_ptr_array_add(facts,
                        g_strdup(tl_trace_get_text(trace, trace->types[matrix->filter.type].name)));
    if (matrix->filter.range.from < matrix->filter.range.to)
        g_ptr_array_add(facts, tl_words_dup_range(trace, matrix->filter.range));
    if (matrix->part.count < n)
        g_ptr_array_add(facts, g_strdup_printf(_("%'u of %'u containers"), matrix->part.count, n));
    else
        g_ptr_array_add(facts, g_strdup_printf(ngettext("%'u container", "%'u containers", n), n));
    if (matrix->bin_size > 1)
        g_ptr_array_add(facts, g_strdup_printf(_("In groups of %'u"), matrix->bin_size));
    if (self->scale.is_logarithmic)
        g_ptr_array_add(facts, g_strdup(_("Logarithmic colours")));
    g_ptr_array_add(facts, NULL);
    return (GStrv)g_ptr_array_free(facts, FALSE);
}

static char *describe(const TlChart *chart, const TlMark *mark) {
    const TlMatrix *matrix = tl_matrix_chart_get_matrix(chart);
    const TlTraffic *cell = tl_matrix_get_cell(matrix, (guint32)mark->row, mark->series);
    g_autofree char *sender = tl_matrix_dup_bin_name(matrix, TL_SENDERS, (guint32)mark->row);
    g_autofree char *receiver = tl_matrix_dup_bin_name(matrix, TL_RECEIVERS, mark->series);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s → %s", sender, receiver);
    if (cell->sums[TL_MEASURE_COUNT] == 0)
        g_string_append_printf(text, "\n%s", _("No links"));
    for (TlMeasure m = 0; m < TL_N_MEASURES && cell->sums[TL_MEASURE_COUNT] > 0; m++) {
        g_autofree char *amount = tl_measure_format(m, matrix->trace, cell->sums[m]);
        g_autofree char *share = tl_quantity_format_share(cell->sums[m], matrix->total.sums[m]);
        if (m != TL_MEASURE_BYTES || matrix->has_sizes)
            g_string_append_printf(text, "\n%s: %s (%s)", tl_measure_get_label(m), amount, share);
    }
    return g_string_free(text, FALSE);
}

static gboolean step(TlChart *chart, TlStep direction) {
    const gint64 n_bins = tl_matrix_chart_get_matrix(chart)->n_bins;
    const gint64 row = chart->focus.row + (direction == TL_STEP_DOWN) - (direction == TL_STEP_UP);
    const int column =
        chart->focus.series + (direction == TL_STEP_RIGHT) - (direction == TL_STEP_LEFT);

    if (row < 0 || row >= n_bins || column < 0 || column >= n_bins)
        return FALSE;
    chart->focus.row = row;
    chart->focus.series = column;
    return TRUE;
}

static void clear(TlChart *chart) {
    tl_matrix_unref(tl_matrix_chart_get_matrix(chart));
}

static TlHeatScale choose_scale(const TlMatrix *matrix, TlMeasure measure) {
    double least = INFINITY;
    double greatest = 0;

    for (guint32 c = 0; c < matrix->n_bins * matrix->n_bins; c++) {
        const double amount = matrix->cells[c].sums[measure];
        least = amount > 0 ? MIN(least, amount) : least;
        greatest = MAX(greatest, amount);
    }
    return tl_heat_scale_choose(least, greatest);
}

TlChart *tl_matrix_chart_new(TlMatrix *matrix, TlMeasure measure) {
    static const TlChartClass klass = {
        .paint = tl_matrix_chart_paint, .describe = describe, .step = step, .clear = clear};
    TlMatrixChart *self = g_new0(TlMatrixChart, 1);

    tl_chart_init(&self->chart, &klass, matrix->run, NULL);
    self->matrix = tl_matrix_ref(matrix);
    self->measure = measure != TL_MEASURE_BYTES || matrix->has_sizes ? measure : TL_MEASURE_COUNT;
    self->scale = choose_scale(matrix, self->measure);
    return &self->chart;
}

TlMatrix *tl_matrix_chart_get_matrix(const TlChart *chart) {
    return ((const TlMatrixChart *)chart)->matrix;
}

TlMeasure tl_matrix_chart_get_measure(const TlChart *chart) {
    return ((const TlMatrixChart *)chart)->measure;
}

gboolean tl_matrix_chart_write(TlRun *run, TlMatrixQuery query, TlMeasure measure, int width,
                               int height, const char *path, GError **error) {
    if (tl_csv_is_path(path)) {
        g_autoptr(GString) csv = tl_traffic_new_csv(tl_run_get_trace(run), &query.filter);
        return tl_csv_write(csv, path, error);
    }
    height = height > 0 ? height
                        : MAX(width - ROOM_BESIDE + ROOM_ABOVE_AND_BELOW, TL_PICTURE_SHORTEST_SIDE);
    query.most_bins = tl_matrix_chart_count_bins(width, height);

    g_autoptr(TlMatrix) matrix = tl_matrix_new(run, &query, NULL);
    const char *lack = NULL;
    if (query.part.count == 0 && matrix->total.sums[TL_MEASURE_COUNT] == 0)
        lack = _("There are no links, so there is no matrix to draw.");
    else if (measure == TL_MEASURE_BYTES && !matrix->has_sizes)
        lack = _("These links have no field named Size, so their bytes are not known.");
    if (lack != NULL) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, lack);
        return FALSE;
    }

    g_autoptr(TlChart) chart = tl_matrix_chart_new(matrix, measure);
    chart->width = width;
    chart->height = height;
    return tl_picture_write_chart(chart, path, error);
}
