#include "tl-cost-facts.h"

#include "tl-quantity.h"
#include "tl-spread-facts.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    GtkBox *facts;
    const TlCosts *costs;
    const TlSummary *summary;
    const TlFlatRow *row; /* of a function or a call path; otherwise NULL */
} Sheet;

static gboolean is_estimate(const Sheet *sheet, const TlMetric *metric) {
    const TlSummary *summary = sheet->summary;

    if (sheet->row != NULL && metric == sheet->costs->metric)
        return sheet->row->is_estimate;
    if (metric->accuracy != TL_ACCURACY_BY_NODE)
        return metric->accuracy == TL_ACCURACY_ESTIMATE;
    return summary->has_sampled || (summary->flags & (TL_NODE_INLINED | TL_NODE_THROTTLED)) != 0;
}

static char *format_figure(const Sheet *sheet, double value, const TlMetric *metric) {
    g_autofree char *figure = tl_quantity_format(value, metric->unit);
    const gboolean is_marked = value != 0 && !isnan(value) && is_estimate(sheet, metric);
    return g_strconcat(is_marked ? TL_ESTIMATE_SIGN : "", figure, NULL);
}

static GtkWidget *attach(GtkGrid *grid, int column, int row, const char *text,
                         const char *css_class) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", column > 0 ? 1.0 : 0.0,
                                    "hexpand", TRUE, NULL);

    if (column == 0)
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_widget_add_css_class(label, css_class);
    gtk_grid_attach(grid, label, column, row, 1, 1);
    return label;
}

static void attach_cost(const Sheet *sheet, GtkGrid *grid, guint m, int column, double value) {
    const int row = 1 + 2 * (int)m;
    g_autofree char *figure = format_figure(sheet, value, &sheet->costs->profile->metrics[m]);
    g_autofree char *share = tl_quantity_format_share(value, sheet->costs->totals[m]);

    attach(grid, column, row, figure, "figure");
    attach(grid, column, row + 1, share, "share");
}

static void add_metrics(const Sheet *sheet) {
    const TlProfile *profile = sheet->costs->profile;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 10, NULL);

    attach(grid, 1, 0, _("Self"), "share");
    attach(grid, 2, 0, _("Inclusive"), "share");
    for (guint m = 0; m < profile->n_metrics; m++) {
        const TlMetric *metric = &profile->metrics[m];
        if (metric != sheet->costs->metric && g_str_equal(metric->id, TL_METRIC_CALLS))
            continue;

        GtkWidget *name = attach(grid, 0, 1 + 2 * (int)m, tl_metric_get_label(metric), "figure");
        if (metric == sheet->costs->metric)
            gtk_widget_add_css_class(name, "current");
        attach_cost(sheet, grid, m, 1, sheet->summary->by_metric[m].self);
        attach_cost(sheet, grid, m, 2, sheet->summary->by_metric[m].inclusive);
    }
    gtk_widget_add_css_class(GTK_WIDGET(grid), "metrics");
    gtk_box_append(sheet->facts, GTK_WIDGET(grid));
}

void tl_cost_facts_add_totals(GtkBox *facts, const TlCosts *costs) {
    const TlProfile *profile = costs->profile;

    for (guint m = 0; m < profile->n_metrics; m++) {
        const TlMetric *metric = &profile->metrics[m];
        g_autofree char *total = tl_quantity_format(costs->totals[m], metric->unit);
        tl_facts_add_pair(facts, tl_metric_get_label(metric), total, NULL);
    }
}

static void add_calls(const Sheet *sheet) {
    const TlProfile *profile = sheet->costs->profile;
    const TlMetric *metric = sheet->costs->metric;
    const TlMetric *calls = tl_profile_find_metric(profile, TL_METRIC_CALLS);

    if (calls == NULL || !(sheet->summary->flags & TL_NODE_COUNTED))
        return;
    tl_facts_add_count(sheet->facts, _("Calls"),
                       sheet->summary->by_metric[calls - profile->metrics].self);
    if (sheet->row == NULL)
        return;
    if (sheet->row->child_calls > 0)
        tl_facts_add_count(sheet->facts, _("Child calls"), sheet->row->child_calls);
    if (metric != calls) {
        const gboolean is_time = g_str_equal(metric->unit, TL_UNIT_SECONDS) ||
                                 g_str_equal(metric->unit, TL_UNIT_MILLISECONDS);
        g_autofree char *each = format_figure(sheet, tl_flat_row_per_call(sheet->row), metric);
        tl_facts_add_pair(sheet->facts, is_time ? _("Time a call") : _("Cost a call"), each,
                          _("The mean inclusive cost of one call"));
    }
}

static const char *explain(const Sheet *sheet) {
    const TlNodeFlags flags = sheet->summary->flags;

    if ((flags & TL_NODE_INLINED) && (flags & TL_NODE_COUNTED))
        return _("Inlined in some places. Its cost there comes from samples (≈), and the count "
                 "covers only the calls that remain.");
    if (flags & TL_NODE_INLINED)
        return _("Inlined by the compiler, so there are no calls to count. Its cost comes from "
                 "samples (≈).");
    if (flags & TL_NODE_THROTTLED)
        return _("Too short and too frequent to time without distortion. The count is exact, and "
                 "the time comes from samples (≈). Run with “Time Every Call” to time it anyway.");
    if (!(flags & TL_NODE_COUNTED) && is_estimate(sheet, sheet->costs->metric))
        return _("Only sampled (≈), so its calls are not counted. Code is counted when it is built "
                 "through Tautline.");
    if (is_estimate(sheet, sheet->costs->metric))
        return _("Figures with ≈ come from samples.");
    return NULL;
}

static TlFlatRow add_path(const Sheet *sheet, const TlFlatRow *function) {
    const TlProfile *profile = sheet->costs->profile;
    const TlSum *sums = sheet->summary->by_metric;
    const TlMetric *calls = tl_profile_find_metric(profile, TL_METRIC_CALLS);
    const double inclusive = sums[sheet->costs->metric - profile->metrics].inclusive;
    g_autofree char *share =
        tl_quantity_format_share(inclusive, function != NULL ? function->inclusive : 0);
    g_autofree char *note = g_strdup_printf(
        _("Figures are for one call path, which has %s of the function’s inclusive cost."), share);

    tl_facts_add_note(sheet->facts, note);
    return (TlFlatRow){
        /* Inlined copies have a cost but no calls, which would spoil the mean. */
        .calls = calls != NULL && !(sheet->summary->flags & TL_NODE_INLINED)
                     ? sums[calls - profile->metrics].self
                     : 0,
        .counted_inclusive = inclusive,
        .is_estimate = is_estimate(sheet, sheet->costs->metric),
    };
}

void tl_cost_facts_add_apart(GtkBox *facts, GtkBox *spread, const TlSelection *selection,
                             TlPart part, TlColour colour) {
    g_autoptr(TlSummary) summary = tl_summary_new(selection->costs, part);
    const TlFlatRow *function = tl_flat_find(selection->flat, selection->function);
    Sheet sheet = {facts, selection->costs, summary};
    TlFlatRow path;

    if (part.kind == TL_PART_FUNCTION) {
        sheet.row = function;
    } else if (part.kind == TL_PART_PATH) {
        path = add_path(&sheet, function);
        sheet.row = &path;
    }
    add_metrics(&sheet);
    add_calls(&sheet);
    if (sheet.row != NULL)
        tl_facts_add_note(facts, explain(&sheet));
    if (spread != NULL)
        tl_spread_facts_add(spread, selection->costs, summary, colour);
}

void tl_cost_facts_add(GtkBox *facts, const TlSelection *selection, TlPart part, TlColour colour) {
    tl_cost_facts_add_apart(facts, facts, selection, part, colour);
}
