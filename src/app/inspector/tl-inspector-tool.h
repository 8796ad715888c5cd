/* The Inspector: all that is known of the selected function, threads and run. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_INSPECTOR_TOOL (tl_inspector_tool_get_type())
G_DECLARE_FINAL_TYPE(TlInspectorTool, tl_inspector_tool, TL, INSPECTOR_TOOL, TlTool)

GtkWidget *tl_inspector_tool_new(TlBus *bus);
