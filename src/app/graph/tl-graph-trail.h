/* The line above a graph that names the way from the root to the node that has the keyboard. Each
 * name leads to its node, which is often out of view. */
#pragma once

#include "tl-graph-view.h"

#define TL_TYPE_GRAPH_TRAIL (tl_graph_trail_get_type())
G_DECLARE_FINAL_TYPE(TlGraphTrail, tl_graph_trail, TL, GRAPH_TRAIL, AdwBin)

GtkWidget *tl_graph_trail_new(TlGraphView *view);
