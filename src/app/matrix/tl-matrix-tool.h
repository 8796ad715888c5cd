/* The Communication tool: who sent how much to whom, in the selected time. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_MATRIX_TOOL (tl_matrix_tool_get_type())
G_DECLARE_FINAL_TYPE(TlMatrixTool, tl_matrix_tool, TL, MATRIX_TOOL, TlTool)

GtkWidget *tl_matrix_tool_new(TlBus *bus);
