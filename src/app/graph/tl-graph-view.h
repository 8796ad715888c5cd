/* Shows a diagram that can be moved and zoomed, with tooltips, keys and the shared gestures. Its
 * keys and menu use the tool's "graph" actions.
 *
 * Signals:
 *   fold (guint node, gboolean is_unfolded)  the user asks for that; the node has the keyboard
 *   focus-moved ()                           another node may have the keyboard
 *   moved ()                                 its scene has changed
 */
#pragma once

#include "tl-scene.h"
#include "tl-tool.h"

enum {
    TL_GRAPH_VIEW_CORNER = 140 /* the most that an overview covers of its bottom right */
};

#define TL_TYPE_GRAPH_VIEW (tl_graph_view_get_type())
G_DECLARE_FINAL_TYPE(TlGraphView, tl_graph_view, TL, GRAPH_VIEW, GtkDrawingArea)

TlGraphView *tl_graph_view_new(TlTool *tool, TlGraphKind kind);

/* `diagram` may be NULL. The node that has the keyboard stays where it is on screen, or else one
 * that is in view; but `starts_afresh` chooses a new zoom and position. */
void tl_graph_view_set_diagram(TlGraphView *self, TlDiagram *diagram, gboolean starts_afresh);
/* Its diagram may be NULL. */
const TlScene *tl_graph_view_get_scene(TlGraphView *self);

/* After the functions have been given other colours. */
void tl_graph_view_recolour(TlGraphView *self);

void tl_graph_view_set_selected(TlGraphView *self, TlSymbolId symbol);
/* Brings the selected symbol into view, with the keyboard on it. FALSE if it is not drawn. */
gboolean tl_graph_view_reveal_selected(TlGraphView *self);
/* Whether the selection is changing because of a gesture in this view. */
gboolean tl_graph_view_is_publishing(TlGraphView *self);

/* Selects a node as a click does, and brings it into view. It may be TL_NO_ID. */
void tl_graph_view_choose(TlGraphView *self, guint32 node);
guint32 tl_graph_view_get_focus(TlGraphView *self);
/* NULL if the keyboard is on no symbol. */
const TlSymbol *tl_graph_view_get_focused_symbol(TlGraphView *self);
void tl_graph_view_toggle_focused(TlGraphView *self);

void tl_graph_view_zoom(TlGraphView *self, double factor);
void tl_graph_view_fit(TlGraphView *self);
/* As nearly as it can without showing what lies beyond the diagram. */
void tl_graph_view_centre(TlGraphView *self, TlPoint point);
