/* The gutter's two columns, self and inclusive: each line's share of the run, over a bar. */
#pragma once

#include "tl-file-costs.h"
#include "tl-line-map.h"

#include <gtksourceview/gtksource.h>

#define TL_TYPE_COST_GUTTER (tl_cost_gutter_get_type())
G_DECLARE_FINAL_TYPE(TlCostGutter, tl_cost_gutter, TL, COST_GUTTER, GtkSourceGutterRenderer)

/* `lines` leads from the text in view to the one that was measured. If either is NULL, or no line
 * has a cost, the gutter hides. */
void tl_cost_gutter_show(TlCostGutter *self, TlFileCosts *costs, TlLineMap *lines);

/* The cost of a line in view, or NULL. */
const TlLineCost *tl_cost_gutter_find(TlCostGutter *self, const GtkTextIter *line);

/* The line at a height in the gutter, and the other way round. */
GtkTextIter tl_cost_gutter_get_line_at(TlCostGutter *self, double y);
GdkRectangle tl_cost_gutter_get_area(TlCostGutter *self, const GtkTextIter *line);
