/* The Runs panel: the project's history, newest first. */
#pragma once

#include "tl-history.h"
#include "tl-tool.h"

#define TL_TYPE_RUNS_TOOL (tl_runs_tool_get_type())
G_DECLARE_FINAL_TYPE(TlRunsTool, tl_runs_tool, TL, RUNS_TOOL, TlTool)

GtkWidget *tl_runs_tool_new(TlBus *bus, TlHistory *history);

/* Reads the history again. The tool does so by itself when the history signals a change. */
void tl_runs_tool_refresh(TlRunsTool *self);
