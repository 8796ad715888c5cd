/* The callers that lead to the selected node, innermost first, each of which can be selected. */
#pragma once

#include "tl-tool.h"

#include <adwaita.h>

#define TL_TYPE_CALL_PATH (tl_call_path_get_type())
G_DECLARE_FINAL_TYPE(TlCallPath, tl_call_path, TL, CALL_PATH, AdwBin)

GtkWidget *tl_call_path_new(TlTool *tool);

/* It hides itself when no call path is selected. */
void tl_call_path_update(TlCallPath *self, const TlSelection *selection, TlSelectedParts changed);
