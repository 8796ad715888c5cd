#include "tl-diagram-layout.h"

#include "tl-graph-words.h"
#include "tl-quantity.h"

#include <math.h>

enum {
    NARROWEST_NODE = 44,
    BAR_HEIGHT = 3,
    HANDLE_PADDING = 5,
    /* Beyond these, only the costliest edges get a label: each makes more work for `dot`. */
    MOST_LABELS_IN_COMPACT_FORM = 80
};

static const char *keep(const TlDiagram *self, char *text) {
    const char *copy = g_string_chunk_insert_const(self->strings, text);

    g_free(text);
    return copy;
}

static const char *keep_small(const TlDiagram *self, char *text) {
    const char *markup = *text != '\0' ? keep(self, tl_typesetter_dup_small(text)) : NULL;

    g_free(text);
    return markup;
}

static double measure(const TlDiagram *self, const char *markup) {
    return markup != NULL ? tl_typesetter_measure(self->typesetter, markup) : 0;
}

static char *dup_title(const TlGraphNode *node) {
    const TlVertex *vertex = node->vertex;
    const gboolean is_slanted = vertex != NULL && ((vertex->flags & TL_VERTEX_DISPATCH) ||
                                                   (vertex->symbol->flags & TL_SYMBOL_ABSTRACT));

    return g_markup_printf_escaped("<span style='%s'><span alpha='62%%'>%s</span>%s</span>",
                                   is_slanted ? "italic" : "normal", node->scope, node->name);
}

static guint count_signs(const TlGraphNode *node) {
    const TlVertex *vertex = node->vertex;

    if (vertex == NULL)
        return 0;
    return (vertex->function != TL_NO_ID) + node->is_recursive +
           ((vertex->symbol->flags & TL_SYMBOL_PARALLEL) != 0);
}

static void size_node(const TlDiagram *self, guint32 index) {
    const TlGraphNode *node = &self->graph->nodes[index];
    const char *details[] = {keep_small(self, g_strdup(node->note)),
                             keep_small(self, tl_graph_dup_figures(self->graph, index))};
    TlDiagramNode *own = &self->nodes[index];
    guint n_details = 0;

    own->title = keep(self, dup_title(node));
    double width = measure(self, own->title) + count_signs(node) * TL_DIAGRAM_SIGN_WIDTH;
    for (gsize i = 0; i < G_N_ELEMENTS(details); i++) {
        if (details[i] != NULL)
            own->details[n_details++] = details[i];
        width = fmax(width, measure(self, details[i]));
    }
    own->box.width = fmax(width + 2 * TL_DIAGRAM_PADDING + 2, NARROWEST_NODE);
    own->box.height = TL_DIAGRAM_TITLE_HEIGHT + n_details * TL_DIAGRAM_LINE_HEIGHT +
                      (details[1] != NULL ? BAR_HEIGHT + 1 : 0);

    if (node->vertex != NULL && node->n_hidden > 0) {
        g_autofree char *count = tl_quantity_format(node->n_hidden, NULL);
        own->count = keep_small(self, g_strconcat("+", count, NULL));
        own->handle_width = measure(self, own->count) + 2 * HANDLE_PADDING;
    } else if (tl_graph_node_can_fold(node)) {
        own->handle_width = 2 * TL_DIAGRAM_HANDLE_RADIUS;
    }
}

static int by_falling_cost(gconstpointer left, gconstpointer right) {
    const double a = (*(const TlGraphEdge *const *)left)->arc.figures.inclusive;
    const double b = (*(const TlGraphEdge *const *)right)->arc.figures.inclusive;
    return (a < b) - (a > b);
}

static void size_labels(const TlDiagram *self) {
    const TlGraph *graph = self->graph;
    g_autoptr(GPtrArray) measured = g_ptr_array_new();

    for (TlGraphEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
        if (edge->arc.figures.is_measured && edge->parent != edge->child)
            g_ptr_array_add(measured, edge);
    g_ptr_array_sort(measured, by_falling_cost);
    if (graph->form == TL_FORM_COMPACT && measured->len > MOST_LABELS_IN_COMPACT_FORM)
        g_ptr_array_set_size(measured, MOST_LABELS_IN_COMPACT_FORM);

    for (guint i = 0; i < measured->len; i++) {
        const TlGraphEdge *edge = measured->pdata[i];
        TlDiagramEdge *own = &self->edges[edge - graph->edges];

        own->cost = keep_small(self, tl_graph_dup_cost(graph, &edge->arc.figures));
        own->calls = keep_small(self, tl_graph_dup_calls(&edge->arc.figures));
        own->label.width = fmax(measure(self, own->cost), measure(self, own->calls)) + 2;
        own->label.height = TL_DIAGRAM_LABEL_HEIGHT;
    }
}

static void cluster_free(gpointer data) {
    TlCluster *cluster = data;

    g_array_unref(cluster->nodes);
    g_array_unref(cluster->edges);
    g_free(cluster);
}

static guint32 find_leader(guint32 *leaders, guint32 node) {
    while (leaders[node] != node)
        node = leaders[node] = leaders[leaders[node]];
    return node;
}

/* In the order of their first roots. */
static GPtrArray *new_clusters(const TlGraph *graph) {
    GPtrArray *clusters = g_ptr_array_new_with_free_func(cluster_free);
    g_autofree guint32 *leaders = g_new0(guint32, graph->n_nodes);
    g_autofree TlCluster **by_leader = g_new0(TlCluster *, graph->n_nodes);

    for (guint32 n = 0; n < graph->n_nodes; n++)
        leaders[n] = n;
    for (guint32 e = 0; e < graph->n_edges; e++) {
        const guint32 leader = find_leader(leaders, graph->edges[e].parent);
        leaders[find_leader(leaders, graph->edges[e].child)] = leader;
    }
    for (guint32 n = 0; n < graph->n_nodes; n++) {
        TlCluster **cluster = &by_leader[find_leader(leaders, n)];
        if (*cluster == NULL) {
            *cluster = g_new(TlCluster, 1);
            **cluster = (TlCluster){g_array_new(FALSE, FALSE, sizeof(guint32)),
                                    g_array_new(FALSE, FALSE, sizeof(guint32))};
            g_ptr_array_add(clusters, *cluster);
        }
        g_array_append_val((*cluster)->nodes, n);
    }
    for (guint32 e = 0; e < graph->n_edges; e++)
        if (graph->edges[e].parent != graph->edges[e].child)
            g_array_append_val(by_leader[find_leader(leaders, graph->edges[e].parent)]->edges, e);
    return clusters;
}

static gboolean needs_dot(const TlGraph *graph, const TlCluster *cluster) {
    if (graph->source->query.kind == TL_GRAPH_CALLS)
        return graph->form == TL_FORM_COMPACT && cluster->edges->len > 0;

    for (guint i = 1; i < cluster->nodes->len; i++)
        if (graph->nodes[g_array_index(cluster->nodes, guint32, i)].parent == TL_NO_ID)
            return TRUE;
    return cluster->edges->len >= cluster->nodes->len;
}

static void mirror_box(const TlDiagram *self, cairo_rectangle_t *box) {
    if (tl_diagram_is_upright(self))
        box->y = self->height - box->y - box->height;
    else
        box->x = self->width - box->x - box->width;
}

/* Callers lie where they would in a graph of callees. */
static void mirror(TlDiagram *self) {
    for (guint32 n = 0; n < self->graph->n_nodes; n++)
        mirror_box(self, &self->nodes[n].box);
    for (guint32 e = 0; e < self->graph->n_edges; e++)
        mirror_box(self, &self->edges[e].label);
    for (guint p = 0; p < self->points->len; p++) {
        TlPoint *point = &g_array_index(self->points, TlPoint, p);
        cairo_rectangle_t box = {point->x, point->y, 0, 0};

        mirror_box(self, &box);
        *point = (TlPoint){box.x, box.y};
    }
    self->flow = tl_diagram_is_upright(self) ? TL_STEP_UP : TL_STEP_LEFT;
}

static gboolean lay_out(TlDiagram *self, GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) clusters = new_clusters(self->graph);
    g_autoptr(GPtrArray) tangled = g_ptr_array_new();

    for (guint i = 0; i < clusters->len; i++) {
        if (needs_dot(self->graph, clusters->pdata[i]))
            g_ptr_array_add(tangled, clusters->pdata[i]);
        else
            tl_tree_layout_place(self, clusters->pdata[i]);
    }
    if (tangled->len > 0 && !tl_dot_layout_place(self, tangled, cancellable, error))
        return FALSE;
    tl_diagram_pack(self, clusters);
    if (self->graph->source->query.way == TL_WAY_UP)
        mirror(self);
    return TRUE;
}

TlDiagram *tl_diagram_new(TlGraph *graph, TlTypesetter *typesetter, TlDiagramOptions options,
                          GCancellable *cancellable, GError **error) {
    const gboolean is_upright = options.is_upright && graph->form == TL_FORM_COMPACT &&
                                graph->source->query.kind == TL_GRAPH_CALLS;
    g_autoptr(TlDiagram) self = g_atomic_rc_box_new(TlDiagram);

    *self = (TlDiagram){
        .graph = tl_graph_ref(graph),
        .typesetter = tl_typesetter_ref(typesetter),
        .flow = is_upright ? TL_STEP_DOWN : TL_STEP_RIGHT,
        .nodes = g_new0(TlDiagramNode, graph->n_nodes),
        .edges = g_new0(TlDiagramEdge, graph->n_edges),
        .points = g_array_new(FALSE, FALSE, sizeof(TlPoint)),
        .page_width = options.page_width,
        .strings = g_string_chunk_new(4096),
    };
    for (guint32 n = 0; n < graph->n_nodes; n++)
        size_node(self, n);
    size_labels(self);
    return lay_out(self, cancellable, error) ? g_steal_pointer(&self) : NULL;
}

TlDiagram *tl_diagram_ref(TlDiagram *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_diagram(gpointer data) {
    const TlDiagram *self = data;

    tl_graph_unref(self->graph);
    tl_typesetter_unref(self->typesetter);
    g_free(self->nodes);
    g_free(self->edges);
    g_array_unref(self->points);
    g_string_chunk_free(self->strings);
}

void tl_diagram_unref(TlDiagram *self) {
    g_atomic_rc_box_release_full(self, clear_diagram);
}

gboolean tl_diagram_is_upright(const TlDiagram *self) {
    return self->flow == TL_STEP_DOWN || self->flow == TL_STEP_UP;
}

TlPoint *tl_diagram_get_points(const TlDiagram *self, guint32 edge) {
    return &g_array_index(self->points, TlPoint, self->edges[edge].first_point);
}

cairo_rectangle_t tl_diagram_bound_piece(const TlPoint *piece) {
    TlPoint least = piece[0];
    TlPoint most = piece[0];

    for (const TlPoint *point = piece + 1; point < piece + 4; point++) {
        least = (TlPoint){MIN(least.x, point->x), MIN(least.y, point->y)};
        most = (TlPoint){MAX(most.x, point->x), MAX(most.y, point->y)};
    }
    return (cairo_rectangle_t){least.x, least.y, most.x - least.x, most.y - least.y};
}

cairo_rectangle_t tl_diagram_get_handle(const TlDiagram *self, guint32 node) {
    const cairo_rectangle_t box = self->nodes[node].box;
    const double width = self->nodes[node].handle_width;
    const double height = 2 * TL_DIAGRAM_HANDLE_RADIUS;
    const double overlap = 5;
    const double left = box.x + (box.width - width) / 2;
    const double top = box.y + (box.height - height) / 2;
    const TlPoint corners[] = {
        [TL_STEP_LEFT] = {box.x + overlap - width, top},
        [TL_STEP_RIGHT] = {box.x + box.width - overlap, top},
        [TL_STEP_UP] = {left, box.y + overlap - height},
        [TL_STEP_DOWN] = {left, box.y + box.height - overlap},
    };

    return (cairo_rectangle_t){corners[self->flow].x, corners[self->flow].y, width, height};
}

void tl_diagram_add_line(TlDiagram *diagram, TlPoint to) {
    const TlPoint from = g_array_index(diagram->points, TlPoint, diagram->points->len - 1);
    const TlPoint piece[] = {from, to, to};

    g_array_append_vals(diagram->points, piece, G_N_ELEMENTS(piece));
}
