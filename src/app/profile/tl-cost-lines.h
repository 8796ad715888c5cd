/* The scrolling lines of a cost list under their header: what is selected, open and in view. It
 * shows whatever outline it is given; TlCostList makes those. */
#pragma once

#include "tl-outline.h"

#include <gtk/gtk.h>

#define TL_TYPE_COST_LINES (tl_cost_lines_get_type())
G_DECLARE_FINAL_TYPE(TlCostLines, tl_cost_lines, TL, COST_LINES, GtkWidget)

/* `label` is the accessible name. `name_title` replaces the first column's title, or is NULL. */
GtkWidget *tl_cost_lines_new(const char *label, const char *name_title);

GtkWidget *tl_cost_lines_get_list_view(TlCostLines *self);

/* NULL at first. */
TlOutline *tl_cost_lines_get_outline(TlCostLines *self);

/* `if_empty` is shown in place of no lines. */
void tl_cost_lines_set_outline(TlCostLines *self, TlOutline *outline, const char *if_empty);
void tl_cost_lines_set_as_shares(TlCostLines *self, gboolean as_shares);

/* Highlights a line, or none for TL_NO_ID, and scrolls to it. */
void tl_cost_lines_select(TlCostLines *self, guint32 position);
/* The same for a function, unless the highlighted line stands for it. */
void tl_cost_lines_reveal(TlCostLines *self, TlFunctionId function, TlNodeId path);
void tl_cost_lines_scroll_to_top(TlCostLines *self);
