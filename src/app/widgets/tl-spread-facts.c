#include "tl-spread-facts.h"

#include "tl-quantity.h"
#include "tl-tooltip.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    CHART_HEIGHT = 40,
    NARROWEST_SPACED_BAR = 4,
};

typedef struct {
    TlColour colour;
    double highest;
    guint32 count;
    TlSum sums[];
} Chart;

static void fill_bar(cairo_t *cr, const Chart *chart, double x, double width, double value,
                     double alpha) {
    const double height = value > 0 ? fmax(1, round(CHART_HEIGHT * value / chart->highest)) : 0;

    cairo_set_source_rgba(cr, chart->colour.red, chart->colour.green, chart->colour.blue, alpha);
    cairo_rectangle(cr, x, CHART_HEIGHT - height, width, height);
    cairo_fill(cr);
}

/* Where threads share a pixel it shows their highest, so that no outlier vanishes. */
static void draw_chart(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    const Chart *chart = data;
    const guint64 n_bars = MIN(chart->count, (guint32)width);
    const int gap = n_bars * NARROWEST_SPACED_BAR <= (guint64)width;

    for (guint64 bar = 0; bar < n_bars; bar++) {
        const double left = floor((double)bar * width / (double)n_bars);
        const double bar_width = floor((double)(bar + 1) * width / (double)n_bars) - left - gap;
        TlSum peak = {0};

        for (guint64 l = bar * chart->count / n_bars; l < (bar + 1) * chart->count / n_bars; l++) {
            peak.self = fmax(peak.self, chart->sums[l].self);
            peak.inclusive = fmax(peak.inclusive, chart->sums[l].inclusive);
        }
        fill_bar(cr, chart, left, bar_width, chart->highest, 0.08);
        fill_bar(cr, chart, left, bar_width, peak.inclusive, 0.4);
        fill_bar(cr, chart, left, bar_width, peak.self, 1);
    }
}

static GtkWidget *new_chart(const TlSum *sums, guint32 count, double highest, TlColour colour) {
    Chart *chart = g_malloc(sizeof(Chart) + count * sizeof(TlSum));
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", CHART_HEIGHT,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

    *chart = (Chart){colour, highest, count};
    for (guint32 l = 0; l < count; l++)
        chart->sums[l] = sums[l];
    tl_tooltip_set(area, _("In each bar, its self cost is solid and what it calls is pale"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_chart, chart, g_free);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Cost on each thread"), -1);
    return area;
}

static void add_location(GtkBox *facts, const TlCosts *costs, const char *name, const TlSum *sums,
                         guint32 location) {
    g_autofree char *figure = tl_quantity_format(sums[location].inclusive, costs->metric->unit);
    g_autofree char *label = tl_run_dup_location_label(costs->run, location);
    g_autofree char *text = g_strdup_printf("%s · %s", figure, label);

    tl_facts_add_pair(facts, name, text, NULL);
}

void tl_spread_facts_add(GtkBox *facts, const TlCosts *costs, const TlSummary *summary,
                         TlColour colour) {
    const guint32 count = costs->profile->n_locations;
    const TlSum *sums = summary->by_location;
    guint32 n_used = 0;
    guint32 lowest = 0;
    guint32 highest = 0;
    double sum = 0;

    /* Only threads that run it count, or every helper thread would look like an imbalance. */
    for (guint32 l = 0; l < count; l++) {
        if (sums[l].inclusive <= 0)
            continue;
        if (n_used++ == 0 || sums[l].inclusive < sums[lowest].inclusive)
            lowest = l;
        if (sums[l].inclusive > sums[highest].inclusive)
            highest = l;
        sum += sums[l].inclusive;
    }
    if (count < 2 || n_used == 0)
        return;

    g_autofree char *heading =
        g_strdup_printf(tl_run_get_trace(costs->run) != NULL
                            ? ngettext("In %'u of %'u Container", "In %'u of %'u Containers", count)
                            : ngettext("On %'u of %'u Thread", "On %'u of %'u Threads", count),
                        n_used, count);
    tl_facts_add_heading(facts, heading);
    gtk_box_append(facts, new_chart(sums, count, sums[highest].inclusive, colour));
    if (n_used == 1) {
        add_location(facts, costs, _("Inclusive"), sums, highest);
        return;
    }

    g_autofree char *mean = tl_quantity_format(sum / n_used, costs->metric->unit);
    add_location(facts, costs, _("Maximum"), sums, highest);
    tl_facts_add_pair(facts, _("Mean"), mean, _("The mean of their inclusive costs"));
    add_location(facts, costs, _("Minimum"), sums, lowest);
}
