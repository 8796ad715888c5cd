#include "tl-scene.h"

#include "tl-signs.h"

#include <math.h>

#define SMALLEST_LETTERED_ZOOM 0.3
#define SMALLEST_DETAILED_ZOOM 0.42
#define CURVE_TOLERANCE 0.3 /* pixels */

enum {
    OVERHANG = 50, /* how far a handle may reach beyond its box */
    LINE_OVERHANG = 16,
    SWATCH_SIZE = 9,
    BAR_HEIGHT = 3
};

typedef struct {
    const TlScene *scene;
    const TlDiagram *diagram;
    const TlGraph *graph;
    const TlChartColours *colours;
    cairo_t *cr;
    cairo_rectangle_t visible;
} Painting;

TlPoint tl_scene_to_diagram(const TlScene *self, double x, double y) {
    return (TlPoint){(x - self->origin.x) / self->zoom, (y - self->origin.y) / self->zoom};
}

cairo_rectangle_t tl_scene_from_diagram(const TlScene *self, cairo_rectangle_t box) {
    return (cairo_rectangle_t){self->origin.x + box.x * self->zoom,
                               self->origin.y + box.y * self->zoom, box.width * self->zoom,
                               box.height * self->zoom};
}

void tl_scene_fit(TlScene *self, double margin, double greatest_zoom) {
    const double width = fmax(self->diagram->width, 1);
    const double height = fmax(self->diagram->height, 1);

    self->zoom = fmin(fmin(fmax(self->width - 2 * margin, 1) / width,
                           fmax(self->height - 2 * margin, 1) / height),
                      greatest_zoom);
    self->origin =
        (TlPoint){(self->width - width * self->zoom) / 2, (self->height - height * self->zoom) / 2};
}

static gboolean is_visible(const Painting *painting, cairo_rectangle_t box, double reach) {
    const cairo_rectangle_t view = painting->visible;

    return box.x - reach < view.x + view.width && box.x + box.width + reach > view.x &&
           box.y - reach < view.y + view.height && box.y + box.height + reach > view.y;
}

static gboolean is_edge_visible(const Painting *painting, guint32 index) {
    const TlPoint *points = tl_diagram_get_points(painting->diagram, index);

    for (guint p = 0; p + 3 < painting->diagram->edges[index].n_points; p += 3)
        if (is_visible(painting, tl_diagram_bound_piece(points + p), LINE_OVERHANG))
            return TRUE;
    return FALSE;
}

static gboolean is_selected(const Painting *painting, guint32 node) {
    const TlVertex *vertex = painting->graph->nodes[node].vertex;
    return vertex != NULL && vertex->symbol->id == painting->scene->selected;
}

/* In a tree it is plain which edges belong to a node. */
static gboolean is_lit(const Painting *painting, guint32 index) {
    const TlGraphEdge *edge = &painting->graph->edges[index];

    return painting->diagram->edges[index].n_shared == 0 &&
           (is_selected(painting, edge->parent) || is_selected(painting, edge->child));
}

static void show(const Painting *painting, const char *markup, double left, double middle,
                 float strength) {
    tl_typesetter_show(painting->diagram->typesetter, painting->cr, markup, left, middle,
                       tl_signs_get_grey(painting->colours, strength));
}

static void paint_edge(const Painting *painting, guint32 index) {
    const TlGraph *graph = painting->graph;
    const TlGraphQuery *query = &graph->source->query;
    const TlDiagramEdge *edge = &painting->diagram->edges[index];
    const TlPoint *points = tl_diagram_get_points(painting->diagram, index);
    const TlColour background = painting->colours->background;
    const gboolean points_back = query->kind == TL_GRAPH_CLASSES || query->way == TL_WAY_UP;
    const double share = tl_signs_get_share(graph, &graph->edges[index].arc.figures);
    const TlLineKind kind = tl_signs_classify_edge(graph, index);
    TlPen pen = tl_signs_get_pen(painting->colours, kind, share);
    TlHead head = points_back ? TL_HEAD_AT_START : TL_HEAD_AT_END;

    if (is_lit(painting, index)) {
        pen.colour = painting->colours->accent;
        pen.width += 0.6;
    }
    if (painting->scene->zoom < SMALLEST_LETTERED_ZOOM) {
        pen = (TlPen){pen.colour, fmax(pen.width, 0.4 / painting->scene->zoom)};
    } else if (edge->n_shared > 0) {
        /* Dashes of several kinds would blur on the trunk. */
        const gboolean is_faint = kind == TL_LINE_REST || (query->kind == TL_GRAPH_CALLS &&
                                                           query->costs != NULL && share == 0);
        TlPen trunk = tl_signs_get_pen(painting->colours,
                                       is_faint ? TL_LINE_UNMEASURED : TL_LINE_PLAIN, share);

        trunk.is_hollow = query->kind == TL_GRAPH_CLASSES;
        tl_signs_draw_line(painting->cr, &trunk, background, points, edge->n_shared,
                           points_back ? TL_HEAD_AT_START : TL_HEAD_NONE);
        tl_signs_draw_line(painting->cr, &pen, background, points + edge->n_shared - 1,
                           edge->n_points - edge->n_shared + 1,
                           points_back ? TL_HEAD_NONE : TL_HEAD_AT_END);
        return;
    }
    tl_signs_draw_line(painting->cr, &pen, background, points, edge->n_points, head);
}

/* The cost lies above a level line, and the calls below it. An upright line passes behind them. */
static void paint_label(const Painting *painting, const TlDiagramEdge *edge) {
    const cairo_rectangle_t box = edge->label;
    const gboolean is_upright = tl_diagram_is_upright(painting->diagram);
    const char *lines[] = {edge->cost, edge->calls};
    const double reach = is_upright ? 6.5 * (edge->calls != NULL) : 10;

    if (is_upright)
        tl_chart_fill(painting->cr,
                      (cairo_rectangle_t){box.x, box.y + box.height / 2 - reach - 7, box.width,
                                          2 * reach + 14},
                      painting->colours->background);
    for (gsize i = 0; i < G_N_ELEMENTS(lines) && lines[i] != NULL; i++) {
        const double width = tl_typesetter_measure(painting->diagram->typesetter, lines[i]);
        show(painting, lines[i], box.x + (box.width - width) / 2,
             box.y + box.height / 2 + (i == 0 ? -reach : reach), i == 0 ? 0.9F : 0.65F);
    }
}

static void paint_edges(const Painting *painting) {
    const TlDiagramEdge *edges = painting->diagram->edges;

    /* The costliest come first, and are painted last. */
    for (int lit = FALSE; lit <= TRUE; lit++)
        for (guint32 e = painting->graph->n_edges; e-- > 0;)
            if (edges[e].n_points > 0 && is_lit(painting, e) == lit && is_edge_visible(painting, e))
                paint_edge(painting, e);
    for (guint32 e = 0; e < painting->graph->n_edges; e++)
        if (painting->scene->zoom >= SMALLEST_DETAILED_ZOOM && edges[e].label.width > 0 &&
            is_visible(painting, edges[e].label, LINE_OVERHANG))
            paint_label(painting, &edges[e]);
}

static void paint_title(const Painting *painting, guint32 index, const TlColour *colour) {
    const TlGraphNode *node = &painting->graph->nodes[index];
    const TlDiagramNode *own = &painting->diagram->nodes[index];
    const gboolean is_minor = node->vertex == NULL || (node->vertex->flags & TL_VERTEX_CONTEXT);
    TlPoint at = {own->box.x + TL_DIAGRAM_PADDING, own->box.y + TL_DIAGRAM_TITLE_HEIGHT / 2.0};

    if (colour != NULL) {
        tl_chart_fill_rounded(
            painting->cr, (cairo_rectangle_t){at.x, at.y - 4, SWATCH_SIZE, SWATCH_SIZE}, *colour);
        at.x += TL_DIAGRAM_SIGN_WIDTH - 1;
    }
    show(painting, own->title, at.x, at.y, is_minor ? 0.62F : 1);
    at.x += tl_typesetter_measure(painting->diagram->typesetter, own->title) + 9;
    if (node->vertex != NULL && (node->vertex->symbol->flags & TL_SYMBOL_PARALLEL)) {
        tl_signs_draw_parallel(painting->cr, painting->colours, at);
        at.x += TL_DIAGRAM_SIGN_WIDTH;
    }
    if (node->is_recursive)
        tl_signs_draw_recursion(painting->cr, painting->colours, at);
}

static void paint_details(const Painting *painting, guint32 index, TlColour colour) {
    const TlVertex *vertex = painting->graph->nodes[index].vertex;
    const TlDiagramNode *own = &painting->diagram->nodes[index];
    const double left = own->box.x + TL_DIAGRAM_PADDING;

    for (int i = 0; i < TL_DIAGRAM_MOST_DETAILS && own->details[i] != NULL; i++)
        show(painting, own->details[i], left,
             own->box.y + TL_DIAGRAM_TITLE_HEIGHT + i * TL_DIAGRAM_LINE_HEIGHT + 2, 0.75F);
    if (vertex == NULL || vertex->function == TL_NO_ID || !vertex->figures.is_measured)
        return;

    cairo_rectangle_t bar = {left, own->box.y + own->box.height - BAR_HEIGHT - 4,
                             own->box.width - 2 * TL_DIAGRAM_PADDING, BAR_HEIGHT};
    tl_chart_fill(painting->cr, bar, tl_colour_with_alpha(painting->colours->text, 0.1F));
    bar.width *= tl_signs_get_share(painting->graph, &vertex->figures);
    tl_chart_fill(painting->cr, bar, colour);
}

/* In a tree of callees, what arrives on a node's own path; a thread's function has all its own. */
static double get_arriving_share(const TlGraph *graph, const TlGraphNode *node) {
    const TlArc *arc = node->edge != TL_NO_ID ? &graph->edges[node->edge].arc : NULL;

    if (arc != NULL && arc->stretches != NULL &&
        (arc->figures.is_measured || arc->stretches->len == 0))
        return tl_signs_get_share(graph, &arc->figures);
    return node->vertex != NULL ? tl_signs_get_share(graph, &node->vertex->figures) : 0;
}

static void paint_node(const Painting *painting, guint32 index) {
    const TlChartColours *colours = painting->colours;
    const TlGraphNode *node = &painting->graph->nodes[index];
    const TlDiagramNode *own = &painting->diagram->nodes[index];
    const TlBoxKind kind = tl_signs_classify_node(node);
    const gboolean is_chosen = is_selected(painting, index);
    const double share = get_arriving_share(painting->graph, node);
    TlColour colour = tl_signs_get_grey(colours, 0.5F);
    const gboolean has_colour = tl_signs_find_colour(painting->graph, node, &colour);

    if (painting->scene->zoom < SMALLEST_LETTERED_ZOOM) {
        tl_chart_fill(painting->cr, own->box,
                      is_chosen
                          ? colours->accent
                          : tl_signs_blend(colours->background, colour, has_colour ? 1 : 0.6F));
        return;
    }

    /* The costlier a function is, the more of its colour it has. */
    const TlColour plain = tl_signs_get_grey(colours, kind == TL_BOX_PLAIN ? 0.055F : 0);
    const TlColour fill =
        tl_signs_blend(plain, colour, has_colour ? 0.3F * sqrtf((float)share) : 0);
    const float strength = kind == TL_BOX_LIBRARY ? 0.55F : 0.3F;
    tl_signs_draw_box(painting->cr, own->box, kind,
                      is_chosen ? tl_signs_blend(fill, colours->accent, 0.12F) : fill,
                      is_chosen ? colours->accent : tl_signs_get_grey(colours, strength),
                      is_chosen ? 2 : 1);
    paint_title(painting, index, has_colour ? &colour : NULL);
    if (painting->scene->zoom >= SMALLEST_DETAILED_ZOOM)
        paint_details(painting, index, colour);
    if (own->handle_width > 0)
        tl_signs_draw_handle(painting->cr, colours, painting->diagram->typesetter,
                             tl_diagram_get_handle(painting->diagram, index), own->count);
}

static void paint_focus(const Painting *painting, guint32 index) {
    const cairo_rectangle_t box = painting->diagram->nodes[index].box;
    const TlColour ring = painting->colours->accent;

    tl_signs_trace_box(painting->cr,
                       (cairo_rectangle_t){box.x - 2, box.y - 2, box.width + 4, box.height + 4},
                       tl_signs_classify_node(&painting->graph->nodes[index]));
    cairo_set_source_rgba(painting->cr, ring.red, ring.green, ring.blue, 0.45);
    cairo_set_line_width(painting->cr, fmax(4, 3 / painting->scene->zoom));
    cairo_stroke(painting->cr);
}

void tl_scene_paint(const TlScene *self, cairo_t *cr) {
    const TlDiagram *diagram = self->diagram;
    Painting painting = {self, diagram, diagram->graph, &self->colours, cr};
    cairo_rectangle_t *visible = &painting.visible;

    cairo_save(cr);
    cairo_set_tolerance(cr, CURVE_TOLERANCE);
    cairo_translate(cr, round(self->origin.x), round(self->origin.y));
    cairo_scale(cr, self->zoom, self->zoom);
    cairo_clip_extents(cr, &visible->x, &visible->y, &visible->width, &visible->height);
    visible->width -= visible->x;
    visible->height -= visible->y;
    if (self->zoom < SMALLEST_LETTERED_ZOOM)
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
    paint_edges(&painting);
    if (self->focus != TL_NO_ID)
        paint_focus(&painting, self->focus);
    for (guint32 n = 0; n < diagram->graph->n_nodes; n++)
        if (is_visible(&painting, diagram->nodes[n].box, OVERHANG))
            paint_node(&painting, n);
    if (diagram->heading != NULL && self->zoom >= SMALLEST_LETTERED_ZOOM)
        show(&painting, diagram->heading, 0, diagram->heading_middle, 0.65F);
    cairo_restore(cr);
}
