/* The Build tool: modes and targets. Its controls are the window's actions "project.mode",
 * "build-all", "build-target", "clean", "rebuild", "target-options" and "edit-makefile". */
#pragma once

#include "tl-project.h"

#include <libpanel.h>

#define TL_TYPE_BUILD_TOOL (tl_build_tool_get_type())
G_DECLARE_FINAL_TYPE(TlBuildTool, tl_build_tool, TL, BUILD_TOOL, PanelWidget)

GtkWidget *tl_build_tool_new(TlProject *project);

/* Reads the targets again, as it does when it is shown or the settings change. */
void tl_build_tool_refresh(TlBuildTool *self);
