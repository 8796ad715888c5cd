/* How each thing in a graph looks, for the graph itself, its key and its DOT file. */
#pragma once

#include "tl-diagram.h"

typedef enum {
    TL_LINE_PLAIN,
    TL_LINE_UNMEASURED, /* though there is a run */
    TL_LINE_VIRTUAL,
    TL_LINE_POSSIBLE,
    TL_LINE_RUN_ONLY,
    TL_LINE_INDIRECT,
    TL_LINE_RECURSIVE,
    TL_LINE_BASE,
    TL_LINE_VIRTUAL_BASE,
    TL_LINE_REST, /* to a node that stands for the remaining children */
    TL_N_LINES
} TlLineKind;

typedef struct {
    TlColour colour;
    double width;
    double dash; /* 0 for a solid line */
    double gap;
    gboolean has_head;
    gboolean is_hollow; /* the arrowhead */
} TlPen;

typedef enum {
    TL_BOX_PLAIN,
    TL_BOX_LIBRARY,
    TL_BOX_DISPATCH,
    TL_BOX_REST,
    TL_N_BOXES
} TlBoxKind;

/* Those of an exported picture. */
TlChartColours tl_signs_get_paper_colours(void);
/* From the background (0) to the text (1). */
TlColour tl_signs_get_grey(const TlChartColours *colours, float strength);
TlColour tl_signs_blend(TlColour from, TlColour to, float share);

TlLineKind tl_signs_classify_edge(const TlGraph *graph, guint32 edge);
TlBoxKind tl_signs_classify_node(const TlGraphNode *node);
/* `share` is that of the total cost. */
TlPen tl_signs_get_pen(const TlChartColours *colours, TlLineKind kind, double share);
double tl_signs_get_share(const TlGraph *graph, const TlFigures *figures);
/* FALSE if nothing of it was measured. */
gboolean tl_signs_find_colour(const TlGraph *graph, const TlGraphNode *node, TlColour *colour);

void tl_signs_trace_box(cairo_t *cr, cairo_rectangle_t box, TlBoxKind kind);
void tl_signs_draw_box(cairo_t *cr, cairo_rectangle_t box, TlBoxKind kind, TlColour fill,
                       TlColour border, double thickness);
/* `count` is markup, or NULL if the node is unfolded. */
void tl_signs_draw_handle(cairo_t *cr, const TlChartColours *colours, TlTypesetter *typesetter,
                          cairo_rectangle_t box, const char *count);
void tl_signs_draw_parallel(cairo_t *cr, const TlChartColours *colours, TlPoint centre);
void tl_signs_draw_recursion(cairo_t *cr, const TlChartColours *colours, TlPoint centre);

typedef enum {
    TL_HEAD_NONE,
    TL_HEAD_AT_START,
    TL_HEAD_AT_END,
} TlHead;

/* Cubic Bézier pieces. */
void tl_signs_draw_line(cairo_t *cr, const TlPen *pen, TlColour background, const TlPoint *points,
                        guint n_points, TlHead head);
