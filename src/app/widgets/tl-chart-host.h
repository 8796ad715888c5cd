/* What every widget that shows a TlChart does. */
#pragma once

#include "tl-chart.h"

#include <gtk/gtk.h>

/* Lets it have the keyboard and tooltips. */
void tl_chart_host_prepare(GtkWidget *widget);

/* Gives the chart the widget's font and size... */
void tl_chart_host_fit(GtkWidget *widget, TlChart *chart);
/* ...and its colours and focus. */
void tl_chart_host_dress(GtkWidget *widget, TlChart *chart);
TlChartColours tl_chart_host_get_colours(GtkWidget *widget);

/* For screen readers. */
void tl_chart_host_announce_focus(GtkWidget *widget, const TlChart *chart);

GdkRectangle tl_chart_host_get_area(const TlMark *mark);
/* FALSE if `mark` is NULL. */
gboolean tl_chart_host_fill_tooltip(const TlChart *chart, const TlMark *mark, GtkTooltip *tooltip);

/* FALSE unless it is an arrow key alone. */
gboolean tl_chart_host_find_step(guint key, GdkModifierType state, TlStep *step);
