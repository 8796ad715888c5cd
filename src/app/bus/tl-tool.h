/* The base of every tool: a panel that follows the bus. A hidden tool catches up when it is
 * shown, and a pinned one stops following.
 *
 * Properties: "bus" (construct-only), "pinned".
 */
#pragma once

#include "tl-bus.h"

#include <libpanel.h>

#define TL_TYPE_TOOL (tl_tool_get_type())
G_DECLARE_DERIVABLE_TYPE(TlTool, tl_tool, TL, TOOL, PanelWidget)

struct _TlToolClass {
    PanelWidgetClass parent_class;

    /* Shows `selection`. The first call has every part set. It must not publish. */
    void (*update)(TlTool *self, const TlSelection *selection, TlSelectedParts changed);
};

TlBus *tl_tool_get_bus(TlTool *self);

/* What the tool shows: the selection to derive the next one from. */
TlSelection *tl_tool_get_selection(TlTool *self);

/* Takes a selection that the user made in this tool. A pinned tool keeps its run, metric,
 * locations and range to itself, and passes on only the function, source position and item. */
void tl_tool_publish(TlTool *self, TlSelection *selection);
/* The same; see tl_bus_amend(). */
void tl_tool_amend(TlTool *self, TlSelection *selection);

gboolean tl_tool_get_pinned(TlTool *self);
void tl_tool_set_pinned(TlTool *self, gboolean pinned);
