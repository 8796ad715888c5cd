/* The Browser: lists of files, functions, classes and methods. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_BROWSER_TOOL (tl_browser_tool_get_type())
G_DECLARE_FINAL_TYPE(TlBrowserTool, tl_browser_tool, TL, BROWSER_TOOL, TlTool)

/* `has_project` says whether an index is to be expected. */
GtkWidget *tl_browser_tool_new(TlBus *bus, gboolean has_project);
