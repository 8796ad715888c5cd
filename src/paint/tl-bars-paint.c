#include "tl-bars-private.h"

#include "tl-label.h"
#include "tl-legend.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MARGIN = 12,
    SPACING = 8,
    SWATCH = 10,
    ROW_GAP = 3,
    NARROWEST_LEGEND_NAME = 140,
    LOWEST_ROWS_AREA = 60,
    THINNEST_GAPPED_ROW = 4,
    MEASURED_LABELS = 16,
    AIMING_TOLERANCE = 2
};

/* Vertical places count from the top of the whole chart. */
typedef struct {
    cairo_rectangle_t legend[TL_MOST_SERIES];
    double statistics_top;
    double rows_top;
    double full_pitch;
    double pitch;
    double left; /* of the bars */
    double right;
    double scale;
} Plan;

static double get_stacked_length(const TlBars *self, const TlStack *stack) {
    double length = 0;

    for (guint s = 0; s < self->data->n_series; s++)
        length += MAX(stack->parts[s], 0);
    return length;
}

static double set_series_label(const TlBars *self, int series) {
    return tl_label_set_name(self->chart.layout, tl_bars_get_series_label(self, series),
                             MAX(self->chart.width / 4.5, NARROWEST_LEGEND_NAME), "");
}

static void plan_heights(const TlBars *self, Plan *plan) {
    const TlChart *chart = &self->chart;
    const guint32 n_bars = self->data->n_bars;
    double x = MARGIN;
    double y = SPACING + chart->row_height;

    for (guint s = 0; s < self->data->n_series; s++) {
        const double width = SWATCH + 2 * SPACING + set_series_label(self, (int)s);
        if (x > MARGIN && x + width > chart->width - MARGIN) {
            x = MARGIN;
            y += chart->row_height;
        }
        plan->legend[s] = (cairo_rectangle_t){x - 4, y, width, chart->row_height - 1};
        x += width + 2;
    }
    plan->full_pitch = plan->pitch = chart->row_height + ROW_GAP;
    plan->statistics_top = plan->rows_top = y + chart->row_height + SPACING;
    if (n_bars > 1)
        plan->rows_top += TL_N_STATISTICS * plan->full_pitch + SPACING + ROW_GAP;
    if (chart->is_squeezed && n_bars > 0) {
        const double room = MAX(chart->height - plan->rows_top - SPACING, LOWEST_ROWS_AREA);
        plan->pitch = MIN(plan->pitch, room / n_bars);
    }
}

static double set_row_label(const TlBars *self, gint64 row, double width) {
    g_autofree char *label = tl_bars_dup_row_label(self, row);
    return tl_label_set_text(self->chart.layout, label, width);
}

static double set_total(const TlBars *self, double total) {
    g_autofree char *text = tl_quantity_format(total, self->chart.metric->unit);
    return tl_label_set_text(self->chart.layout, text, -1);
}

static void plan_widths(const TlBars *self, Plan *plan) {
    const TlChart *chart = &self->chart;
    const TlStack *maximum = &self->data->statistics[TL_STATISTIC_MAXIMUM];
    const gint64 n_bars = self->data->n_bars;
    const double longest = get_stacked_length(self, maximum);
    double labels = set_row_label(self, n_bars - 1, -1);

    for (gint64 row = -1; row < MIN(n_bars, MEASURED_LABELS); row++)
        labels = fmax(labels, set_row_label(self, row, -1));
    plan->left = round(MARGIN + MIN(labels + 4, chart->width / 4) + SPACING);
    plan->right = chart->width - MARGIN - SPACING -
                  fmax(set_total(self, maximum->total), 2.2 * chart->row_height);
    plan->scale = longest > 0 ? MAX(plan->right - plan->left, 0) / longest : 0;
}

static void add_mark(TlBars *self, gint64 row, int series, cairo_rectangle_t box) {
    const TlMark mark = tl_bars_make_mark(self, row, series, box);
    g_array_append_val(self->chart.marks, mark);
}

static TlColour get_series_colour(const TlBars *self, guint series) {
    const TlFunctionId own = self->data->series[series];
    const TlFunctionId function = own != TL_NO_ID ? own : self->data->subject;

    if (function == TL_NO_ID)
        return tl_colour_with_alpha(self->chart.colours.text, 0.18F);
    return tl_colour_with_alpha(tl_legend_get_function_colour(self->chart.run, function),
                                own != TL_NO_ID ? 1 : 0.4F);
}

static gboolean is_selected_series(const TlBars *self, guint series) {
    return self->data->subject == TL_NO_ID && self->chart.function != TL_NO_ID &&
           self->data->series[series] == self->chart.function;
}

static void paint_heading(TlBars *self, cairo_t *cr, const Plan *plan) {
    const TlChart *chart = &self->chart;
    const TlBreakdown *data = self->data;
    const cairo_rectangle_t line = {MARGIN, SPACING - 2 - chart->scroll, chart->width - 2 * MARGIN,
                                    chart->row_height};
    const char *by_unit = data->unit == TL_BARS_PROCESSES ? _("%s by process") : _("%s by thread");
    g_autofree char *title = g_strdup_printf(
        tl_run_get_trace(chart->run) != NULL ? _("%s by container") : by_unit,
        data->subject != TL_NO_ID ? tl_chart_get_function(chart, data->subject)->brief
                                  : tl_metric_get_label(chart->metric));
    g_autoptr(PangoAttrList) bold = pango_attr_list_new();

    pango_attr_list_insert(bold, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(chart->layout, bold);
    tl_label_set_name(chart->layout, title, line.width, "…");
    tl_chart_show_layout(chart, cr, line, 0, chart->colours.text);
    pango_layout_set_attributes(chart->layout, NULL);

    for (guint s = 0; s < data->n_series; s++) {
        cairo_rectangle_t box = plan->legend[s];
        box.y -= chart->scroll;
        add_mark(self, TL_BARS_LEGEND_ROW, (int)s, box);
        if (is_selected_series(self, s))
            tl_chart_fill_rounded(cr, box, tl_colour_with_alpha(chart->colours.accent, 0.22F));
        const cairo_rectangle_t swatch = {box.x + 4, round(box.y + (box.height - SWATCH) / 2),
                                          SWATCH, SWATCH};
        tl_chart_fill_rounded(cr, swatch, get_series_colour(self, s));
        box.x += SWATCH + SPACING + 1;
        set_series_label(self, (int)s);
        tl_chart_show_layout(chart, cr, box, 0, chart->colours.text);
    }
}

static void paint_stack(TlBars *self, cairo_t *cr, const Plan *plan, gint64 row, double top,
                        double bottom) {
    const TlChart *chart = &self->chart;
    const TlStack *stack = tl_bars_get_stack(self, row);
    const gboolean is_thick = bottom - top >= SWATCH;
    double left = plan->left;

    for (guint s = 0; s < self->data->n_series; s++) {
        const double right = left + MAX(stack->parts[s], 0) * plan->scale;
        const double gap = is_thick && right - left > 3 ? 1 : 0;
        const cairo_rectangle_t box = tl_chart_snap(left, top, right - gap, bottom);
        const TlColour fill = get_series_colour(self, s);

        left = right;
        if (box.width <= 0)
            continue;
        tl_chart_fill_rounded(cr, box, fill);
        add_mark(self, row, (int)s, box);
        if (self->data->subject == TL_NO_ID && box.width > 2.5 * chart->row_height)
            tl_chart_label_box(chart, cr, box, tl_bars_get_series_label(self, (int)s),
                               fill.alpha < 1 ? chart->colours.text : tl_palette_get_ink(fill));
        if (is_thick && is_selected_series(self, s))
            tl_chart_outline(cr, box, chart->colours.text, 1);
    }
}

static void paint_row_texts(const TlBars *self, cairo_t *cr, const Plan *plan, gint64 row,
                            double middle, TlColour colour) {
    const TlChart *chart = &self->chart;
    cairo_rectangle_t line = {MARGIN, middle - chart->row_height / 2, plan->left - MARGIN - SPACING,
                              chart->row_height};

    set_row_label(self, row, line.width);
    tl_chart_show_layout(chart, cr, line, 0, colour);
    if (row >= 0 && plan->pitch < 1 && row != tl_bars_find_selected(self))
        return;
    line.width = chart->width - 2 * MARGIN;
    set_total(self, tl_bars_get_stack(self, row)->total);
    tl_chart_show_layout(chart, cr, line, 1, tl_colour_with_alpha(colour, 0.75F));
}

static cairo_rectangle_t span_row(const TlChart *chart, double top, double bottom) {
    return tl_chart_snap(MARGIN / 2.0, top, chart->width - MARGIN / 2.0, bottom);
}

static void paint_own_row(TlBars *self, cairo_t *cr, const Plan *plan, gint64 row, double top,
                          double pitch) {
    const double gap = pitch < THINNEST_GAPPED_ROW ? 0 : floor(CLAMP(pitch / 7, 1, ROW_GAP));

    add_mark(self, row, TL_BARS_WHOLE_ROW, span_row(&self->chart, top, top + pitch - gap));
    paint_stack(self, cr, plan, row, top, top + pitch - gap);
}

/* One row of pixels, `offset` below the first, for all the bars that fall in it. */
static void paint_shared_row(TlBars *self, cairo_t *cr, const Plan *plan, double offset) {
    const TlChart *chart = &self->chart;
    const TlBreakdown *data = self->data;
    const double top = plan->rows_top + offset - chart->scroll;
    const guint32 first = MIN((guint32)(offset / plan->pitch), data->n_bars - 1);
    const guint32 end = MIN((guint32)((offset + 1) / plan->pitch), data->n_bars);
    double ends[TL_N_EXTREMES];

    /* One pixel is hard to hit, so beside the bars a row stands for its neighbours too. */
    const guint32 near = (guint32)(AIMING_TOLERANCE / plan->pitch);
    add_mark(self,
             tl_breakdown_find_extreme(data, TL_EXTREME_ODDEST, first - MIN(near, first),
                                       MIN(end + near, data->n_bars)),
             TL_BARS_WHOLE_ROW, span_row(chart, top, top + 1));

    for (TlExtreme extreme = 0; extreme < TL_N_EXTREMES; extreme++) {
        const guint32 bar = tl_breakdown_find_extreme(data, extreme, first, end);
        ends[extreme] = plan->left + data->bars[bar].total * plan->scale;
        if (extreme == TL_EXTREME_ODDEST)
            paint_stack(self, cr, plan, bar, top, top + 1);
    }
    tl_chart_fill(cr,
                  tl_chart_snap(ends[TL_EXTREME_ODDEST], top, ends[TL_EXTREME_LONGEST], top + 1),
                  tl_colour_with_alpha(chart->colours.text, 0.12F));
    tl_chart_fill(cr,
                  tl_chart_snap(ends[TL_EXTREME_SHORTEST], top, ends[TL_EXTREME_ODDEST], top + 1),
                  tl_colour_with_alpha(chart->colours.background, 0.35F));
}

/* Labels every row, or every second, fourth and so on, as the height allows. */
static void paint_labels(const TlBars *self, cairo_t *cr, const Plan *plan, guint32 first,
                         guint32 end) {
    const TlChart *chart = &self->chart;
    const guint32 selected = tl_bars_find_selected(self);
    const double text_height = chart->row_height - 2 * ROW_GAP;
    guint64 stride = 1;

    if (plan->pitch < text_height)
        while ((double)stride * plan->pitch < 1.2 * chart->row_height)
            stride *= 2;
    for (guint64 row = first - first % stride; row < end; row += stride) {
        const double distance = fabs((double)row - selected) * plan->pitch;
        if (selected == TL_NO_ID || distance >= text_height)
            paint_row_texts(self, cr, plan, (gint64)row,
                            plan->rows_top + ((double)row + 0.45) * plan->pitch - chart->scroll,
                            chart->colours.text);
    }
}

static void paint_selected_row(const TlBars *self, cairo_t *cr, const Plan *plan, guint32 bar) {
    const TlChart *chart = &self->chart;
    const double middle = plan->rows_top + (bar + 0.45) * plan->pitch - chart->scroll;
    const double reach = MAX(plan->pitch, 3) / 2;

    tl_chart_outline(
        cr, tl_chart_snap(plan->left - 2, middle - reach - 1, plan->right + 2, middle + reach + 1),
        chart->colours.accent, plan->pitch < SWATCH ? 1 : 2);
    paint_row_texts(self, cr, plan, bar, middle, chart->colours.accent);
}

static void paint_rows(TlBars *self, cairo_t *cr, const Plan *plan) {
    const TlChart *chart = &self->chart;
    const double n_bars = self->data->n_bars;
    const double above = MAX(chart->scroll - plan->rows_top, 0);
    const double below = CLAMP(chart->scroll + chart->height - plan->rows_top, 0,
                               ceil(n_bars * plan->pitch - 0.001));
    const guint32 first = (guint32)(above / plan->pitch);
    const guint32 end = (guint32)MIN(ceil(below / plan->pitch), n_bars);

    if (plan->pitch < 1)
        for (int offset = (int)above; offset < below; offset++)
            paint_shared_row(self, cr, plan, offset);
    else
        for (guint32 bar = first; bar < end; bar++)
            paint_own_row(self, cr, plan, bar, plan->rows_top + bar * plan->pitch - chart->scroll,
                          plan->pitch);
    paint_labels(self, cr, plan, first, end);
    if (tl_bars_find_selected(self) != TL_NO_ID)
        paint_selected_row(self, cr, plan, tl_bars_find_selected(self));
}

void tl_bars_paint(TlChart *chart, cairo_t *cr) {
    TlBars *self = (TlBars *)chart;
    Plan plan = {0};

    plan_heights(self, &plan);
    plan_widths(self, &plan);
    paint_heading(self, cr, &plan);
    if (self->data->n_bars > 1) {
        double top = plan.statistics_top - chart->scroll;
        for (gint64 row = TL_BARS_FIRST_STATISTIC_ROW; row < 0; row++) {
            paint_own_row(self, cr, &plan, row, top, plan.full_pitch);
            paint_row_texts(self, cr, &plan, row, top + 0.45 * plan.full_pitch,
                            chart->colours.text);
            top += plan.full_pitch;
        }
        tl_chart_fill(cr, tl_chart_snap(MARGIN, top + 3, chart->width - MARGIN, top + 4),
                      tl_colour_with_alpha(chart->colours.text, 0.15F));
    }
    paint_rows(self, cr, &plan);
}

double tl_bars_measure(TlChart *chart) {
    const TlBars *self = (const TlBars *)chart;
    Plan plan;

    plan_heights(self, &plan);
    return round(plan.rows_top + self->data->n_bars * plan.pitch + SPACING);
}

double tl_bars_get_full_height(TlChart *chart) {
    const TlBars *self = (const TlBars *)chart;
    Plan plan;

    plan_heights(self, &plan);
    return plan.rows_top + self->data->n_bars * plan.full_pitch + SPACING;
}

double tl_bars_locate_focus(TlChart *chart) {
    Plan plan;

    plan_heights((const TlBars *)chart, &plan);
    return chart->focus.row < 0 ? 0 : plan.rows_top + (double)chart->focus.row * plan.pitch;
}
