/* A node shares its row with its first child, so the costliest path is a straight line. Each other
 * child hangs from a trunk, as high as it can without meeting what is there. */
#include "tl-diagram-layout.h"

#include <math.h>

enum {
    ROW_GAP = 8,
    STEM = 20,       /* from a node to its trunk */
    ARROW_STEM = 30, /* the same with an arrowhead on it */
    TWIG = 22,       /* from the trunk to a child, apart from a label */
    LABEL_INDENT = 8,
    CORNER = 7,
    CLEARANCE = 10
};

/* The part of a row that one node takes, with the edge that leads to it. */
typedef struct {
    double left;
    double right;
    double bottom;
} Ledge;

typedef struct {
    TlDiagram *diagram;
    const TlGraph *graph;
    guint32 *first_child;
    guint32 *next_sibling;
    double stem;
    GArray *ledges;
} Tree;

static cairo_rectangle_t *get_box(const Tree *tree, guint32 node) {
    return &tree->diagram->nodes[node].box;
}

static double get_trunk(const Tree *tree, guint32 parent) {
    return get_box(tree, parent)->x + get_box(tree, parent)->width + tree->stem;
}

static Ledge get_ledge(const Tree *tree, guint32 node) {
    const guint32 parent = tree->graph->nodes[node].parent;
    const cairo_rectangle_t *box = get_box(tree, node);
    const double reach =
        tree->first_child[node] != TL_NO_ID ? tree->stem : tree->diagram->nodes[node].handle_width;

    return (Ledge){parent != TL_NO_ID ? get_trunk(tree, parent) : 0, box->x + box->width + reach,
                   box->y + box->height};
}

static void place_children_across(const Tree *tree, guint32 parent) {
    const TlDiagramEdge *edges = tree->diagram->edges;
    double widest = 0;

    for (guint32 c = tree->first_child[parent]; c != TL_NO_ID; c = tree->next_sibling[c])
        widest = fmax(widest, edges[tree->graph->nodes[c].edge].label.width);
    for (guint32 c = tree->first_child[parent]; c != TL_NO_ID; c = tree->next_sibling[c])
        get_box(tree, c)->x = get_trunk(tree, parent) + widest + TWIG;
}

static double find_floor(const Tree *tree, Ledge wanted) {
    double floor = 0;

    for (guint i = 0; i < tree->ledges->len; i++) {
        const Ledge *ledge = &g_array_index(tree->ledges, Ledge, i);
        if (ledge->left < wanted.right + CLEARANCE && wanted.left < ledge->right + CLEARANCE)
            floor = fmax(floor, ledge->bottom + ROW_GAP);
    }
    return floor;
}

static void place_row(const Tree *tree, guint32 head) {
    double middle = 0;

    for (guint32 n = head; n != TL_NO_ID; n = tree->first_child[n])
        middle = fmax(middle, find_floor(tree, get_ledge(tree, n)) + get_box(tree, n)->height / 2);
    for (guint32 n = head; n != TL_NO_ID; n = tree->first_child[n]) {
        get_box(tree, n)->y = middle - get_box(tree, n)->height / 2;

        const Ledge ledge = get_ledge(tree, n);
        g_array_append_val(tree->ledges, ledge);
    }
}

static void place_descendants(const Tree *tree, guint32 parent) {
    for (guint32 c = tree->first_child[parent]; c != TL_NO_ID; c = tree->next_sibling[c]) {
        if (c != tree->first_child[parent])
            place_row(tree, c);
        place_descendants(tree, c);
    }
}

static void route(const Tree *tree, guint32 index) {
    TlDiagram *diagram = tree->diagram;
    TlDiagramEdge *edge = &diagram->edges[index];
    const TlGraphEdge *ends = &tree->graph->edges[index];
    const cairo_rectangle_t handle = tl_diagram_get_handle(diagram, ends->parent);
    const cairo_rectangle_t *child = get_box(tree, ends->child);
    const TlPoint start = {handle.x + handle.width, handle.y + handle.height / 2};
    const TlPoint end = {child->x, child->y + child->height / 2};
    const double trunk = get_trunk(tree, ends->parent);

    edge->first_point = diagram->points->len;
    g_array_append_val(diagram->points, start);
    tl_diagram_add_line(diagram, (TlPoint){trunk, start.y});
    if (end.y > start.y) {
        const TlPoint bend[] = {
            {trunk, end.y - CORNER / 2.0}, {trunk + CORNER / 2.0, end.y}, {trunk + CORNER, end.y}};
        tl_diagram_add_line(diagram, (TlPoint){trunk, end.y - CORNER});
        edge->n_shared = diagram->points->len - edge->first_point;
        g_array_append_vals(diagram->points, bend, G_N_ELEMENTS(bend));
    } else {
        edge->n_shared = diagram->points->len - edge->first_point;
    }
    tl_diagram_add_line(diagram, end);
    edge->n_points = diagram->points->len - edge->first_point;
    edge->label.x = trunk + LABEL_INDENT;
    edge->label.y = end.y - edge->label.height / 2;
}

void tl_tree_layout_place(TlDiagram *diagram, TlCluster *cluster) {
    const TlGraph *graph = diagram->graph;
    const TlGraphQuery *query = &graph->source->query;
    const guint32 *nodes = (const guint32 *)cluster->nodes->data;
    g_autofree guint32 *first_child = g_new(guint32, graph->n_nodes);
    g_autofree guint32 *next_sibling = g_new(guint32, graph->n_nodes);
    g_autoptr(GArray) ledges = g_array_new(FALSE, FALSE, sizeof(Ledge));
    const gboolean points_back = query->kind == TL_GRAPH_CLASSES || query->way == TL_WAY_UP;
    const Tree tree = {diagram, graph, first_child, next_sibling, points_back ? ARROW_STEM : STEM,
                       ledges};

    for (guint i = 0; i < cluster->nodes->len; i++)
        first_child[nodes[i]] = TL_NO_ID;
    for (guint i = cluster->nodes->len - 1; i > 0; i--) {
        next_sibling[nodes[i]] = first_child[graph->nodes[nodes[i]].parent];
        first_child[graph->nodes[nodes[i]].parent] = nodes[i];
    }
    for (guint i = 0; i < cluster->nodes->len; i++)
        place_children_across(&tree, nodes[i]);
    place_row(&tree, nodes[0]);
    place_descendants(&tree, nodes[0]);
    for (guint i = 0; i < cluster->edges->len; i++)
        route(&tree, g_array_index(cluster->edges, guint32, i));

    for (guint i = 0; i < ledges->len; i++) {
        cluster->width = fmax(cluster->width, g_array_index(ledges, Ledge, i).right);
        cluster->height = fmax(cluster->height, g_array_index(ledges, Ledge, i).bottom);
    }
}
