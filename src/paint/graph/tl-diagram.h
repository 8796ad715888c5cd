/* A graph with a place for each node and edge, in pixels at a zoom of 1. It is counted by
 * reference and never changes. */
#pragma once

#include "tl-chart.h"
#include "tl-graph.h"
#include "tl-point.h"
#include "tl-typesetter.h"

#include <gio/gio.h>

enum {
    TL_DIAGRAM_PADDING = 8, /* within a node */
    TL_DIAGRAM_TITLE_HEIGHT = 26,
    TL_DIAGRAM_LINE_HEIGHT = 14,
    TL_DIAGRAM_SIGN_WIDTH = 15,
    TL_DIAGRAM_HANDLE_RADIUS = 8,
    TL_DIAGRAM_LABEL_HEIGHT = 32,
    TL_DIAGRAM_MOST_DETAILS = 2
};

typedef struct {
    cairo_rectangle_t box;
    double handle_width; /* 0 if it can neither fold nor unfold */
    /* Markup; NULL where there is none. */
    const char *title;
    const char *details[TL_DIAGRAM_MOST_DETAILS];
    const char *count; /* of hidden children */
} TlDiagramNode;

typedef struct {
    /* Cubic Bézier pieces from the parent to the child; none for a node's edge to itself. */
    guint first_point;
    guint n_points;
    guint n_shared;          /* of these, the first lie on a trunk that its siblings use too */
    cairo_rectangle_t label; /* its width is 0 if there is none */
    const char *cost;        /* markup */
    const char *calls;
} TlDiagramEdge;

typedef struct {
    TlGraph *graph;
    TlTypesetter *typesetter;
    TlStep flow; /* where a node's children lie */
    TlDiagramNode *nodes;
    TlDiagramEdge *edges;
    GArray *points;
    double width;
    double height;
    double page_width;
    const char *heading; /* markup above the classes that have no relatives, or NULL */
    double heading_middle;
    GStringChunk *strings;
} TlDiagram;

typedef struct {
    gboolean is_upright; /* a compact call graph goes from top to bottom */
    double page_width;   /* unrelated classes lie side by side within this */
} TlDiagramOptions;

/* It may run Graphviz's `dot`: call it on a worker. */
TlDiagram *tl_diagram_new(TlGraph *graph, TlTypesetter *typesetter, TlDiagramOptions options,
                          GCancellable *cancellable, GError **error);
TlDiagram *tl_diagram_ref(TlDiagram *self);
void tl_diagram_unref(TlDiagram *self);

gboolean tl_diagram_is_upright(const TlDiagram *self);
TlPoint *tl_diagram_get_points(const TlDiagram *self, guint32 edge);
/* Holds the curve of four of these points. */
cairo_rectangle_t tl_diagram_bound_piece(const TlPoint *piece);
/* What folds or unfolds a node. */
cairo_rectangle_t tl_diagram_get_handle(const TlDiagram *self, guint32 node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDiagram, tl_diagram_unref)
