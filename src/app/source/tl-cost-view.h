/* A text with its costs: the gutter, a bar that leads to the costliest lines, and find. */
#pragma once

#include "tl-code-view.h"
#include "tl-file-costs.h"
#include "tl-line-map.h"
#include "tl-tool.h"

#define TL_TYPE_COST_VIEW (tl_cost_view_get_type())
G_DECLARE_FINAL_TYPE(TlCostView, tl_cost_view, TL, COST_VIEW, GtkBox)

/* A line that is picked in it is published through `tool`. */
void tl_cost_view_attach(TlCostView *self, TlTool *tool);
gboolean tl_cost_view_is_publishing(TlCostView *self);

TlCodeView *tl_cost_view_get_code(TlCostView *self);

/* `costs` and `lines` may be NULL. `is_outdated` says that the text was edited since the run. */
void tl_cost_view_show(TlCostView *self, const char *file, TlFileCosts *costs, TlLineMap *lines,
                       gboolean is_outdated);

/* Goes to the tool's source position; for a function, to its costliest line. */
void tl_cost_view_reveal_selection(TlCostView *self);
