#pragma once

#include "tl-graph-view.h"
#include "tl-scene-cache.h"

struct _TlGraphView {
    GtkDrawingArea parent_instance;

    TlTool *tool;
    TlGraphKind kind;
    TlScene scene;
    TlSceneCache cache;
    guint32 focus;         /* a node whenever there is a diagram */
    guint32 aimed;         /* what the gestures last asked about */
    gboolean is_untouched; /* the user has not moved it since it was framed */
    gboolean is_publishing;

    TlPoint pointer;
    TlPoint grabbed_origin;
    gboolean is_dragging;
    double pinch_scale;
};

GdkRectangle tl_graph_view_get_area(const TlGraphView *self, guint32 node);
void tl_graph_view_set_focus(TlGraphView *self, guint32 node);
void tl_graph_view_scroll_to_focus(TlGraphView *self);
/* A node that is out of view comes to the middle, where its neighbours show too. */
void tl_graph_view_jump_to_focus(TlGraphView *self);
void tl_graph_view_fold(TlGraphView *self, guint32 node, gboolean is_unfolded);

void tl_graph_view_move(TlGraphView *self, TlPoint origin);
void tl_graph_view_zoom_at(TlGraphView *self, double factor, TlPoint fixed);

void tl_graph_view_bind_keys(GtkWidgetClass *klass);
void tl_graph_view_attach_input(TlGraphView *self);
void tl_graph_view_attach_gestures(TlGraphView *self);
