/* The Timeline: a trace's containers and what happens in them over time. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_TIMELINE_TOOL (tl_timeline_tool_get_type())
G_DECLARE_FINAL_TYPE(TlTimelineTool, tl_timeline_tool, TL, TIMELINE_TOOL, TlTool)

GtkWidget *tl_timeline_tool_new(TlBus *bus);
