/* A project's Problems tab: errors and warnings, with their notes folded under them. */
#pragma once

#include "tl-problem-list.h"

#include <libpanel.h>

#define TL_TYPE_BUILD_PROBLEMS (tl_build_problems_get_type())
G_DECLARE_FINAL_TYPE(TlBuildProblems, tl_build_problems, TL, BUILD_PROBLEMS, PanelWidget)

/* Paths in `folder` are shown relative to it. */
GtkWidget *tl_build_problems_new(TlProblemList *problems, const char *folder);
