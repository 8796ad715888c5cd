#include "tl-bars-private.h"

#include "tl-quantity.h"

#include <glib/gi18n.h>

TlMark tl_bars_make_mark(const TlBars *self, gint64 row, int series, cairo_rectangle_t box) {
    const TlBreakdown *data = self->data;
    TlMark mark = {
        .box = box, .function = TL_NO_ID, .path = TL_NO_ID, .row = row, .series = series};

    if (series != TL_BARS_WHOLE_ROW && (data->subject == TL_NO_ID || row == TL_BARS_LEGEND_ROW))
        mark.function = data->series[series];
    if (mark.function == TL_NO_ID && row != TL_BARS_LEGEND_ROW)
        mark.locations = row >= 0 ? data->locations[row] : tl_location_range_all(data->run);
    return mark;
}

const TlStack *tl_bars_get_stack(const TlBars *self, gint64 row) {
    if (row == TL_BARS_LEGEND_ROW)
        return &self->data->statistics[TL_STATISTIC_MEAN];
    return row >= 0 ? &self->data->bars[row]
                    : &self->data->statistics[row - TL_BARS_FIRST_STATISTIC_ROW];
}

char *tl_bars_dup_row_label(const TlBars *self, gint64 row) {
    static const char *const names[] = {
        [TL_STATISTIC_MEAN] = N_("Mean"),
        [TL_STATISTIC_MINIMUM] = N_("Minimum"),
        [TL_STATISTIC_MAXIMUM] = N_("Maximum"),
    };

    if (row >= 0)
        return tl_breakdown_dup_label(self->data, (guint32)row);
    return g_strdup(_(names[MAX(row - TL_BARS_FIRST_STATISTIC_ROW, TL_STATISTIC_MEAN)]));
}

const char *tl_bars_get_series_label(const TlBars *self, int series) {
    const TlFunctionId function = self->data->series[series];

    if (self->data->subject != TL_NO_ID)
        return function != TL_NO_ID ? _("Self") : _("What it calls");
    return function != TL_NO_ID ? tl_chart_get_function(&self->chart, function)->brief
                                : _("Other functions");
}

guint32 tl_bars_find_selected(const TlBars *self) {
    const TlLocationRange selected = self->chart.locations;

    if (selected.count == tl_run_get_n_locations(self->chart.run))
        return TL_NO_ID;
    return tl_breakdown_find_bar(self->data, selected.first);
}

static void describe_value(const TlBars *self, GString *text, const char *label, double value,
                           double mean, gboolean compares) {
    g_autofree char *quantity = tl_quantity_format(value, self->chart.metric->unit);

    g_string_append_c(text, '\n');
    if (compares && mean > 0)
        g_string_append_printf(text, _("%s: %s, %.2f× the mean"), label, quantity, value / mean);
    else
        g_string_append_printf(text, _("%s: %s"), label, quantity);
}

static char *describe(const TlChart *chart, const TlMark *mark) {
    const TlBars *self = (const TlBars *)chart;
    const TlStack *stack = tl_bars_get_stack(self, mark->row);
    const TlStack *mean = &self->data->statistics[TL_STATISTIC_MEAN];
    const gboolean compares = mark->row >= 0 && self->data->n_bars > 1;
    g_autofree char *row_label = tl_bars_dup_row_label(self, mark->row);
    GString *text = g_string_new(NULL);

    if (mark->series == TL_BARS_WHOLE_ROW) {
        g_string_append(text, row_label);
        describe_value(self, text, tl_metric_get_label(chart->metric), stack->total, mean->total,
                       compares);
    } else {
        g_string_append(text, mark->function != TL_NO_ID
                                  ? tl_chart_get_function(chart, mark->function)->name
                                  : tl_bars_get_series_label(self, mark->series));
        describe_value(self, text, row_label, stack->parts[mark->series], mean->parts[mark->series],
                       compares);
    }
    if (mark->row < 0 && mark->row > TL_BARS_FIRST_STATISTIC_ROW)
        g_string_append(text, _("\nEach part of this bar is taken alone, so the parts need not "
                                "add up to the total."));
    return g_string_free(text, FALSE);
}

static gint64 get_first_row(const TlBars *self) {
    return self->data->n_bars > 1 ? TL_BARS_FIRST_STATISTIC_ROW : 0;
}

static void follow(TlChart *chart) {
    const TlBars *self = (const TlBars *)chart;
    const guint32 bar = tl_bars_find_selected(self);
    const TlMark *focus = &chart->focus;

    if (self->data->n_bars == 0)
        return;
    if (focus->function != TL_NO_ID ? focus->function == chart->function
                                    : focus->locations.first == chart->locations.first &&
                                          focus->locations.count == chart->locations.count)
        return;
    chart->focus = tl_bars_make_mark(self, bar != TL_NO_ID ? (gint64)bar : get_first_row(self),
                                     TL_BARS_WHOLE_ROW, (cairo_rectangle_t){0});
}

/* Up and down go from row to row; left and right go through the row's functions. */
static gboolean step_focus(TlChart *chart, TlStep step) {
    const TlBars *self = (const TlBars *)chart;
    const int n_series = self->data->subject == TL_NO_ID ? (int)self->data->n_series : 0;
    gint64 row = MAX(chart->focus.row, get_first_row(self));
    int series = chart->focus.series;

    if (step == TL_STEP_UP || step == TL_STEP_DOWN) {
        row += step == TL_STEP_UP ? -1 : 1;
        series = TL_BARS_WHOLE_ROW;
    } else {
        series += step == TL_STEP_LEFT ? -1 : 1;
    }
    if (row < get_first_row(self) || row >= self->data->n_bars || series < TL_BARS_WHOLE_ROW ||
        series >= n_series)
        return FALSE;
    chart->focus = tl_bars_make_mark(self, row, series, (cairo_rectangle_t){0});
    return TRUE;
}

static void clear(TlChart *chart) {
    tl_breakdown_free(((TlBars *)chart)->data);
}

TlChart *tl_bars_new(TlBreakdown *breakdown) {
    static const TlChartClass klass = {tl_bars_measure, tl_bars_paint,        describe, follow,
                                       step_focus,      tl_bars_locate_focus, clear};
    TlBars *self = g_new0(TlBars, 1);

    tl_chart_init(&self->chart, &klass, breakdown->run, breakdown->metric);
    self->data = breakdown;
    self->chart.focus.row = TL_BARS_FIRST_STATISTIC_ROW;
    self->chart.focus.series = TL_BARS_WHOLE_ROW;
    return &self->chart;
}

const TlBreakdown *tl_bars_get_breakdown(const TlChart *chart) {
    return ((const TlBars *)chart)->data;
}
