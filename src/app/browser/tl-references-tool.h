/* The References tool: where one symbol is named, by file. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_REFERENCES_TOOL (tl_references_tool_get_type())
G_DECLARE_FINAL_TYPE(TlReferencesTool, tl_references_tool, TL, REFERENCES_TOOL, TlTool)

GtkWidget *tl_references_tool_new(TlBus *bus);

/* Also of a local variable. The list follows the index from then on. */
void tl_references_tool_find(TlReferencesTool *self, TlSymbolId id);
