/* The list in which the colour, visibility and lane height of types and values are chosen. It saves
 * each choice.
 *
 * Signals:
 *   changed (gboolean of_type)   after a choice; one for a type may change the rows
 */
#pragma once

#include "tl-legend.h"

#include <adwaita.h>

#define TL_TYPE_LEGEND_VIEW (tl_legend_view_get_type())
G_DECLARE_FINAL_TYPE(TlLegendView, tl_legend_view, TL, LEGEND_VIEW, GtkBox)

/* `legend` may be NULL, and must otherwise last until it is replaced. */
void tl_legend_view_set_legend(TlLegendView *self, TlLegend *legend);
