/* One line of a cost list. It draws all its cells itself: a list keeps some 200 rows, and with a
 * widget for each cell, a jump to a far line would lay out over a thousand labels. Its expander
 * activates "costs.toggle" with its position. */
#pragma once

#include "tl-cost-columns.h"

#define TL_TYPE_COST_ROW (tl_cost_row_get_type())
G_DECLARE_FINAL_TYPE(TlCostRow, tl_cost_row, TL, COST_ROW, GtkWidget)

GtkWidget *tl_cost_row_new(const TlCostColumns *columns, GtkListItem *item);

guint tl_cost_row_get_position(TlCostRow *self);

/* Call it when the row stands for another line, or when its line opened or closed. */
void tl_cost_row_refresh(TlCostRow *self);
