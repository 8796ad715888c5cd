/* Shows a TlChart in a scrolled window, with tooltips, arrow keys and the shared gestures.
 *
 * Signals:
 *   picked (const TlMark *mark)              before the mark's selection is published
 *   opened (const TlMark *mark) -> gboolean  on a double click or Enter; FALSE for the default
 */
#pragma once

#include "tl-chart.h"
#include "tl-tool.h"

#define TL_TYPE_CHART_VIEW (tl_chart_view_get_type())
G_DECLARE_FINAL_TYPE(TlChartView, tl_chart_view, TL, CHART_VIEW, GtkWidget)

/* `label` is the accessible name. */
GtkWidget *tl_chart_view_new(TlTool *tool, const char *label);

/* NULL at first. It is ready to be measured for the view's present size. */
TlChart *tl_chart_view_get_chart(TlChartView *self);
/* Takes `chart`, and shows the tool's selection in it. */
void tl_chart_view_set_chart(TlChartView *self, TlChart *chart);

/* Shows the tool's selection, and scrolls to it. */
void tl_chart_view_follow(TlChartView *self);

/* Call it after changing the chart. It scrolls to the focus. */
void tl_chart_view_refresh(TlChartView *self);

/* Whether a selection made in this view is on its way round the bus. */
gboolean tl_chart_view_is_publishing(TlChartView *self);
