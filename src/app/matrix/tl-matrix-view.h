/* Shows a matrix chart, with tooltips, keys and the shared gestures.
 *
 * Signals:
 *   moved (const TlMatrixPart *part)  the user asks to see another part
 */
#pragma once

#include "tl-matrix-chart.h"
#include "tl-tool.h"

enum {
    TL_MATRIX_VIEW_FEWEST = 4 /* containers on a side, when zoomed in */
};

#define TL_TYPE_MATRIX_VIEW (tl_matrix_view_get_type())
G_DECLARE_FINAL_TYPE(TlMatrixView, tl_matrix_view, TL, MATRIX_VIEW, GtkDrawingArea)

TlMatrixView *tl_matrix_view_new(TlTool *tool);

/* Takes `chart`, which may be NULL. The keyboard stays with the containers that it was on. */
void tl_matrix_view_set_chart(TlMatrixView *self, TlChart *chart);
const TlChart *tl_matrix_view_get_chart(TlMatrixView *self);

/* Shows `factor` times as many containers, around the keyboard's cell. */
void tl_matrix_view_zoom(TlMatrixView *self, double factor);
