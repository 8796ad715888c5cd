/* The Files panel: the project's tree, with each file's share of the cost. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_FILES_TOOL (tl_files_tool_get_type())
G_DECLARE_FINAL_TYPE(TlFilesTool, tl_files_tool, TL, FILES_TOOL, TlTool)

/* `folder` is the project's. With NULL the tool lists the source files of the selected run. */
GtkWidget *tl_files_tool_new(TlBus *bus, const char *folder);
