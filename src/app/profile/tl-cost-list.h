/* A table or call tree that follows the selection. It makes its outlines off the main thread. As
 * a view of its own, it is the Table or the Call Tree.
 *
 * Signals:
 *   opened ()  if connected, it replaces showing the source on a double click or Enter
 */
#pragma once

#include "tl-profile-view.h"

typedef enum {
    TL_LIST_TABLE,
    TL_LIST_CALL_TREE,
    TL_LIST_THREAD, /* a table without the tool's search and grouping */
    TL_LIST_CALLERS,
    TL_LIST_CALLEES,
} TlListRole;

#define TL_TYPE_COST_LIST (tl_cost_list_get_type())
G_DECLARE_FINAL_TYPE(TlCostList, tl_cost_list, TL, COST_LIST, TlProfileView)

GtkWidget *tl_cost_list_new(TlTool *tool, TlListRole role);

/* Whose callers or callees the next showing lists. */
void tl_cost_list_set_root(TlCostList *self, TlFunctionId root);

/* Whether a selection made in this list is on its way round the bus. */
gboolean tl_cost_list_is_publishing(TlCostList *self);
