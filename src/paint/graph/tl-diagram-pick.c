#include "tl-diagram-pick.h"

#include <math.h>

enum {
    HANDLE_REACH = 3,
    SAMPLES_PER_PIECE = 12,
    SIDEWAYS_PENALTY = 6 /* a step across prefers what lies straight ahead */
};

static gboolean holds(cairo_rectangle_t box, TlPoint point, double reach) {
    return point.x >= box.x - reach && point.x <= box.x + box.width + reach &&
           point.y >= box.y - reach && point.y <= box.y + box.height + reach;
}

static TlPoint get_centre(const TlDiagram *self, guint32 node) {
    const cairo_rectangle_t box = self->nodes[node].box;
    return (TlPoint){box.x + box.width / 2, box.y + box.height / 2};
}

guint32 tl_diagram_pick_node(const TlDiagram *self, TlPoint point) {
    for (guint32 n = 0; n < self->graph->n_nodes; n++)
        if (holds(self->nodes[n].box, point, 0))
            return n;
    return TL_NO_ID;
}

guint32 tl_diagram_pick_handle(const TlDiagram *self, TlPoint point) {
    for (guint32 n = 0; n < self->graph->n_nodes; n++)
        if (self->nodes[n].handle_width > 0 &&
            holds(tl_diagram_get_handle(self, n), point, HANDLE_REACH))
            return n;
    return TL_NO_ID;
}

static TlPoint sample(const TlPoint *piece, double t) {
    const double u = 1 - t;
    const double weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
    TlPoint point = {0, 0};

    for (gsize i = 0; i < G_N_ELEMENTS(weights); i++)
        point = (TlPoint){point.x + weights[i] * piece[i].x, point.y + weights[i] * piece[i].y};
    return point;
}

static double get_distance_to_line(TlPoint point, TlPoint from, TlPoint to) {
    const TlPoint line = {to.x - from.x, to.y - from.y};
    const double along = ((point.x - from.x) * line.x + (point.y - from.y) * line.y) /
                         fmax(line.x * line.x + line.y * line.y, 1e-9);
    const double t = CLAMP(along, 0, 1);

    return hypot(from.x + t * line.x - point.x, from.y + t * line.y - point.y);
}

/* Infinite if it is well beyond `reach`. */
static double get_distance_to_edge(const TlDiagram *self, guint32 index, TlPoint point,
                                   double reach) {
    const TlDiagramEdge *edge = &self->edges[index];
    double least = INFINITY;

    for (guint p = MAX(edge->n_shared, 1) - 1; p + 3 < edge->n_points; p += 3) {
        const TlPoint *piece = tl_diagram_get_points(self, index) + p;
        if (!holds(tl_diagram_bound_piece(piece), point, reach))
            continue;
        for (int s = 0; s < SAMPLES_PER_PIECE; s++)
            least = fmin(least,
                         get_distance_to_line(point, sample(piece, (double)s / SAMPLES_PER_PIECE),
                                              sample(piece, (s + 1.0) / SAMPLES_PER_PIECE)));
    }
    return least;
}

guint32 tl_diagram_pick_edge(const TlDiagram *self, TlPoint point, double reach) {
    guint32 best = TL_NO_ID;

    for (guint32 e = 0; e < self->graph->n_edges; e++) {
        if (self->edges[e].label.width > 0 && holds(self->edges[e].label, point, 0))
            return e;

        const double distance = get_distance_to_edge(self, e, point, reach);
        if (distance <= reach) {
            reach = distance;
            best = e;
        }
    }
    return best;
}

guint32 tl_diagram_find_nearest(const TlDiagram *self, TlPoint point) {
    guint32 best = TL_NO_ID;
    double least = INFINITY;

    for (guint32 n = 0; n < self->graph->n_nodes; n++) {
        const TlPoint centre = get_centre(self, n);
        const double distance = hypot(centre.x - point.x, centre.y - point.y);
        if (distance < least) {
            least = distance;
            best = n;
        }
    }
    return best;
}

static double get_gap(double start, double length, double other_start, double other_length) {
    return fmax(0, fmax(start - other_start - other_length, other_start - start - length));
}

/* How far one must go from one box to another; infinite unless that lies wholly beyond it. */
static double measure_step(cairo_rectangle_t from, cairo_rectangle_t to, TlStep step) {
    const double ahead[] = {
        [TL_STEP_LEFT] = from.x - to.x - to.width,
        [TL_STEP_RIGHT] = to.x - from.x - from.width,
        [TL_STEP_UP] = from.y - to.y - to.height,
        [TL_STEP_DOWN] = to.y - from.y - from.height,
    };
    const double aside = step == TL_STEP_UP || step == TL_STEP_DOWN
                             ? get_gap(from.x, from.width, to.x, to.width)
                             : get_gap(from.y, from.height, to.y, to.height);

    return ahead[step] >= 0 ? ahead[step] + SIDEWAYS_PENALTY * aside : INFINITY;
}

static guint32 find_neighbour(const TlDiagram *self, guint32 node, TlStep step) {
    guint32 best = TL_NO_ID;
    double least = INFINITY;

    for (guint32 n = 0; n < self->graph->n_nodes; n++) {
        const double distance = measure_step(self->nodes[node].box, self->nodes[n].box, step);
        if (distance < least) {
            least = distance;
            best = n;
        }
    }
    return best;
}

static guint32 find_sibling(const TlGraph *graph, guint32 node, TlStep step) {
    const guint32 other = step == TL_STEP_DOWN ? node + 1 : node - 1;

    return graph->form == TL_FORM_TREE && other < graph->n_nodes &&
                   graph->nodes[other].parent == graph->nodes[node].parent
               ? other
               : TL_NO_ID;
}

guint32 tl_diagram_step(const TlDiagram *self, guint32 node, TlStep step) {
    const TlGraph *graph = self->graph;
    const gboolean is_along =
        (step == TL_STEP_UP || step == TL_STEP_DOWN) == tl_diagram_is_upright(self);

    if (!is_along) {
        const guint32 sibling = find_sibling(graph, node, step);
        return sibling != TL_NO_ID ? sibling : find_neighbour(self, node, step);
    }
    if (step != self->flow && graph->nodes[node].parent != TL_NO_ID)
        return graph->nodes[node].parent;
    for (guint32 e = 0; e < graph->n_edges && step == self->flow; e++)
        if (graph->edges[e].parent == node && graph->edges[e].child != node)
            return graph->edges[e].child;
    /* Unrelated classes lie side by side. */
    return graph->source->query.kind == TL_GRAPH_CLASSES ? find_neighbour(self, node, step)
                                                         : TL_NO_ID;
}
