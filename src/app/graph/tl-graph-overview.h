/* A small picture of a view's whole diagram, with a frame around the part in view. Dragging in it
 * moves the view. It is there only while the diagram does not fit. */
#pragma once

#include "tl-graph-view.h"

#define TL_TYPE_GRAPH_OVERVIEW (tl_graph_overview_get_type())
G_DECLARE_FINAL_TYPE(TlGraphOverview, tl_graph_overview, TL, GRAPH_OVERVIEW, GtkDrawingArea)

GtkWidget *tl_graph_overview_new(TlGraphView *view);
