/* The titles of a cost list's columns. They activate "costs.sort" with their column. */
#pragma once

#include "tl-cost-columns.h"

#define TL_TYPE_COST_HEADER (tl_cost_header_get_type())
G_DECLARE_FINAL_TYPE(TlCostHeader, tl_cost_header, TL, COST_HEADER, GtkWidget)

/* `name_title` replaces the title of the first column, and may be NULL. */
GtkWidget *tl_cost_header_new(const TlCostColumns *columns, const char *name_title);

/* Call it when the model has a new outline. */
void tl_cost_header_refresh(TlCostHeader *self);
