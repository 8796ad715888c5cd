/* The Call Graph and Classes tools. */
#pragma once

#include "tl-graph-source.h"
#include "tl-tool.h"

#define TL_TYPE_GRAPH_TOOL (tl_graph_tool_get_type())
G_DECLARE_FINAL_TYPE(TlGraphTool, tl_graph_tool, TL, GRAPH_TOOL, TlTool)

GtkWidget *tl_graph_tool_new(TlBus *bus, TlGraphKind kind);
