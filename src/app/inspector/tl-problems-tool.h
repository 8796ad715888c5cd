/* The Problems tool: what had to be repaired or skipped to read the run. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_PROBLEMS_TOOL (tl_problems_tool_get_type())
G_DECLARE_FINAL_TYPE(TlProblemsTool, tl_problems_tool, TL, PROBLEMS_TOOL, TlTool)

GtkWidget *tl_problems_tool_new(TlBus *bus);
