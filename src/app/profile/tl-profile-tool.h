/* The Profile tool: where the cost went, by thread, function and call path. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_PROFILE_TOOL (tl_profile_tool_get_type())
G_DECLARE_FINAL_TYPE(TlProfileTool, tl_profile_tool, TL, PROFILE_TOOL, TlTool)

GtkWidget *tl_profile_tool_new(TlBus *bus);
