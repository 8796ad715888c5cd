/* Finds text in the files of a project, as it is typed.
 *
 * Signals:
 *   collect-unsaved (GHashTable *texts)  the handler adds each edited file's path and text
 */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_SEARCH_TOOL (tl_search_tool_get_type())
G_DECLARE_FINAL_TYPE(TlSearchTool, tl_search_tool, TL, SEARCH_TOOL, TlTool)

GtkWidget *tl_search_tool_new(TlBus *bus, const char *folder);

/* Searches for `text` or, with NULL, for the last one again. */
void tl_search_tool_ask(TlSearchTool *self, const char *text);
