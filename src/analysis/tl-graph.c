#include "tl-graph.h"

#include "tl-graph-names.h"

enum {
    BATCH = 50,
    BATCH_SLACK = 10, /* so few are not worth hiding */
    MOST_ROOTS = 1500,
    EDGES_PER_NODE = 2, /* on average; more are unreadable, and slow to lay out */
    MOST_TARGETS_AT_ONCE = 4,
    TOP_KEY = 1, /* of the list of roots */
    REST_ID = 2
};

typedef struct {
    TlGraphSource *source;
    const TlFolds *folds;
    TlGraphForm form;
    GArray *nodes;
    GArray *edges;
    GHashTable *places; /* in the compact form: from a vertex to its node, plus 1 */
    guint n_roots;
    guint most_nodes;
    guint32 n_held_back;
    gboolean is_thrifty; /* the level unfolds only what was measured */
} Builder;

static guint64 extend_path(guint64 path, guint64 id) {
    const guint64 mixed = (path ^ path >> 29) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9) + id;
    return (mixed ^ mixed >> 32) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
}

static TlGraphNode *get_node(const Builder *builder, guint32 index) {
    return &g_array_index(builder->nodes, TlGraphNode, index);
}

static guint32 find_place(const Builder *builder, const TlVertex *vertex) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(builder->places, vertex)) - 1;
}

static guint32 add_node(Builder *builder, guint32 parent, TlArc *arc) {
    TlVertex *vertex = arc->vertex;
    const TlGraphNode top = {.key = TOP_KEY, .path = TOP_KEY, .level = G_MAXUINT32};
    const TlGraphNode *above = parent != TL_NO_ID ? get_node(builder, parent) : &top;
    TlGraphNode node = {
        .vertex = vertex,
        .arrival = vertex != NULL ? arc : NULL,
        .key = vertex != NULL ? vertex->id : extend_path(above->key, REST_ID),
        .path = extend_path(above->path, vertex != NULL ? vertex->id : REST_ID),
        .parent = parent,
        .edge = parent != TL_NO_ID ? builder->edges->len : TL_NO_ID,
        .level = above->level + 1,
        .is_recursive = vertex != NULL && (vertex->flags & TL_VERTEX_RECURSIVE),
    };

    if (builder->form == TL_FORM_TREE) {
        node.key = node.path;
        for (guint32 a = parent; a != TL_NO_ID; a = get_node(builder, a)->parent)
            if (get_node(builder, a)->vertex == vertex)
                get_node(builder, a)->is_recursive = node.is_recursive = node.is_repeat = TRUE;
    } else if (vertex != NULL) {
        g_hash_table_insert(builder->places, vertex, GUINT_TO_POINTER(builder->nodes->len + 1));
    }
    g_array_append_val(builder->nodes, node);
    return builder->nodes->len - 1;
}

static void add_child(Builder *builder, guint32 parent, TlArc *arc) {
    const guint32 known = find_place(builder, arc->vertex);
    const guint32 child = known != TL_NO_ID ? known : add_node(builder, parent, arc);
    const TlGraphEdge edge = {parent, child, *arc, get_node(builder, child)->is_repeat};

    if (parent != TL_NO_ID)
        g_array_append_val(builder->edges, edge);
}

static gboolean is_in_batch(const Builder *builder, const GArray *arcs, guint index, int batch) {
    return index < (guint)batch || arcs->len <= (guint)batch + BATCH_SLACK ||
           tl_folds_is_pinned(builder->folds, g_array_index(arcs, TlArc, index).vertex->id);
}

static void add_children(Builder *builder, guint32 parent, const GArray *arcs, int batch) {
    guint32 n_left = 0;

    for (guint i = 0; i < arcs->len; i++) {
        if (is_in_batch(builder, arcs, i, batch))
            add_child(builder, parent, &g_array_index(arcs, TlArc, i));
        else
            n_left++;
    }
    if (n_left > 0) {
        add_child(builder, parent, &(TlArc){0});
        get_node(builder, builder->nodes->len - 1)->n_hidden = n_left;
    }
}

static gboolean has_room(const Builder *builder, const GArray *arcs, int batch) {
    guint n_nodes = builder->nodes->len - builder->n_roots;
    guint n_edges = builder->edges->len;
    gboolean has_rest = FALSE;

    for (guint i = 0; i < arcs->len; i++) {
        if (!is_in_batch(builder, arcs, i, batch)) {
            has_rest = TRUE;
            continue;
        }
        n_nodes += find_place(builder, g_array_index(arcs, TlArc, i).vertex) == TL_NO_ID;
        n_edges++;
    }
    return n_nodes + has_rest <= builder->most_nodes &&
           n_edges <= EDGES_PER_NODE * builder->most_nodes;
}

static const GArray *get_arcs(const Builder *builder, const TlGraphNode *node) {
    return builder->form == TL_FORM_TREE ? tl_graph_source_follow(builder->source, node->arrival)
                                         : tl_graph_source_get_arcs(builder->source, node->vertex,
                                                                    builder->source->query.way);
}

static gboolean is_within_level(const Builder *builder, const TlGraphNode *node) {
    const int level = builder->folds->level;
    if (level != TL_LEVEL_USUAL)
        return node->level < (guint)level;
    return node->level < builder->source->usual_level && !(node->vertex->flags & TL_VERTEX_BULKY);
}

/* A virtual call comes with its targets, if they are few. */
static gboolean opens_by_itself(const Builder *builder, const TlGraphNode *node) {
    return (node->vertex->flags & TL_VERTEX_DISPATCH) && node->parent != TL_NO_ID &&
           get_arcs(builder, node)->len <= MOST_TARGETS_AT_ONCE;
}

static gboolean was_reached(const TlGraphNode *node) {
    const GArray *stretches = node->arrival->stretches;
    return stretches != NULL ? stretches->len > 0
                             : node->vertex->figures.is_measured || node->parent == TL_NO_ID;
}

/* `by_level` has the nodes that the level unfolds, and is NULL while those are being found. */
static int choose_batch(Builder *builder, const TlGraphNode *node, const TlFolds *by_level) {
    if (by_level == NULL && builder->is_thrifty && !was_reached(node))
        return 0;
    if (by_level == NULL)
        return is_within_level(builder, node) || opens_by_itself(builder, node) ? BATCH : 0;

    const int choice = tl_folds_get_choice(builder->folds, node->key);
    const int usual = tl_folds_get_choice(by_level, node->key);
    if (choice != TL_FOLDS_NO_CHOICE)
        return choice;
    if (usual == TL_FOLDS_NO_CHOICE)
        return opens_by_itself(builder, node) ? BATCH : 0;
    builder->n_held_back += usual == 0 && is_within_level(builder, node);
    return usual;
}

static void visit(Builder *builder, guint32 index, const TlFolds *by_level) {
    TlGraphNode *node = get_node(builder, index);
    if (node->vertex == NULL || node->is_repeat)
        return;

    const GArray *arcs = get_arcs(builder, node);
    if (arcs->len == 0)
        return;
    for (guint i = 0; i < arcs->len; i++)
        node->is_recursive |= g_array_index(arcs, TlArc, i).vertex == node->vertex;

    int batch = choose_batch(builder, node, by_level);
    if (batch > 0 && !has_room(builder, arcs, batch)) {
        builder->n_held_back++;
        while (batch > BATCH && !has_room(builder, arcs, batch))
            batch -= BATCH;
        batch = has_room(builder, arcs, batch) ? batch : 0;
    }
    node->batch = batch;
    node->n_hidden = batch == 0 ? arcs->len : 0;
    if (batch > 0)
        add_children(builder, index, arcs, batch);
}

static void build(Builder *builder, int root_batch, const TlFolds *by_level) {
    g_array_set_size(builder->nodes, 0);
    g_array_set_size(builder->edges, 0);
    g_hash_table_remove_all(builder->places);
    builder->n_held_back = 0;
    builder->most_nodes = by_level == NULL ? TL_GRAPH_MOST_BY_LEVEL : TL_GRAPH_MOST_NODES;

    add_children(builder, TL_NO_ID, builder->source->roots, root_batch);
    builder->n_roots = builder->nodes->len;
    for (guint32 n = 0; n < builder->nodes->len; n++)
        visit(builder, n, by_level);
}

typedef enum {
    UNSEEN,
    ON_STACK,
    DONE,
} Progress;

static void mark_cycles(TlGraph *self, guint32 node, const guint32 *first_edges, guint8 *progress) {
    progress[node] = ON_STACK;
    for (guint32 e = first_edges[node]; e < self->n_edges && self->edges[e].parent == node; e++) {
        const guint32 child = self->edges[e].child;

        if (progress[child] == UNSEEN) {
            mark_cycles(self, child, first_edges, progress);
        } else if (progress[child] == ON_STACK) {
            self->edges[e].closes_cycle = TRUE;
            self->nodes[node].is_recursive = self->nodes[child].is_recursive = TRUE;
        }
    }
    progress[node] = DONE;
}

static void find_cycles(TlGraph *self) {
    g_autofree guint32 *first_edges = g_new0(guint32, self->n_nodes);
    g_autofree guint8 *progress = g_new0(guint8, self->n_nodes);

    for (guint32 e = self->n_edges; e > 0; e--)
        first_edges[self->edges[e - 1].parent] = e - 1;
    for (guint32 n = 0; n < self->n_nodes; n++)
        if (progress[n] == UNSEEN)
            mark_cycles(self, n, first_edges, progress);
}

TlGraph *tl_graph_new(TlGraphSource *source, const TlFolds *folds, TlGraphForm form) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(TlFolds) by_level = tl_folds_new(0);
    const int root_batch = MAX(tl_folds_get_choice(folds, TOP_KEY), (int)source->root_batch);
    Builder builder = {source,
                       folds,
                       form,
                       g_array_new(FALSE, FALSE, sizeof(TlGraphNode)),
                       g_array_new(FALSE, FALSE, sizeof(TlGraphEdge)),
                       places};

    /* The level is settled without the user's choices, so that one of those changes nothing else.
     */
    build(&builder, MIN(root_batch, MOST_ROOTS), NULL);
    builder.is_thrifty = builder.n_held_back > 0 && source->query.kind == TL_GRAPH_CALLS &&
                         get_node(&builder, 0)->vertex->figures.is_measured;
    if (builder.is_thrifty)
        build(&builder, MIN(root_batch, MOST_ROOTS), NULL);
    for (guint32 n = 0; n < builder.nodes->len; n++)
        tl_folds_choose(by_level, get_node(&builder, n)->key, get_node(&builder, n)->batch);
    build(&builder, MIN(root_batch, MOST_ROOTS), by_level);

    TlGraph *self = g_atomic_rc_box_new(TlGraph);
    *self = (TlGraph){
        .source = tl_graph_source_ref(source),
        .form = form,
        .n_nodes = builder.nodes->len,
        .n_edges = builder.edges->len,
        .root_batch = root_batch,
        .n_held_back = builder.n_held_back + (root_batch > MOST_ROOTS),
        .strings = g_string_chunk_new(4096),
    };
    self->nodes = (TlGraphNode *)g_array_free(builder.nodes, FALSE);
    self->edges = (TlGraphEdge *)g_array_free(builder.edges, FALSE);
    find_cycles(self);
    tl_graph_name_nodes(self);
    return self;
}

TlGraph *tl_graph_ref(TlGraph *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_graph(gpointer data) {
    const TlGraph *self = data;

    g_free(self->nodes);
    g_free(self->edges);
    g_string_chunk_free(self->strings);
    tl_graph_source_unref(self->source);
}

void tl_graph_unref(TlGraph *self) {
    g_atomic_rc_box_release_full(self, clear_graph);
}

guint32 tl_graph_find_key(const TlGraph *self, guint64 key) {
    for (guint32 n = 0; n < self->n_nodes; n++)
        if (self->nodes[n].key == key)
            return n;
    return TL_NO_ID;
}

static double rate(const TlGraph *self, const TlGraphNode *node) {
    if (node->is_repeat || (node->vertex->flags & TL_VERTEX_DISPATCH))
        return -1;
    return node->edge != TL_NO_ID ? self->edges[node->edge].arc.figures.inclusive : G_MAXDOUBLE;
}

guint32 tl_graph_find_symbol(const TlGraph *self, TlSymbolId id) {
    guint32 best = TL_NO_ID;

    for (guint32 n = 0; n < self->n_nodes; n++) {
        const TlGraphNode *node = &self->nodes[n];
        if (node->vertex != NULL && node->vertex->symbol->id == id &&
            (best == TL_NO_ID || rate(self, node) > rate(self, &self->nodes[best])))
            best = n;
    }
    return best;
}

gboolean tl_graph_node_can_fold(const TlGraphNode *self) {
    return self->batch > 0;
}

static void choose(const TlGraphNode *node, int batch, TlFolds *folds) {
    tl_folds_choose(folds, node->path, batch);
    tl_folds_choose(folds, node->vertex->id, batch);
}

void tl_graph_set_unfolded(const TlGraph *self, guint32 node, gboolean is_unfolded,
                           TlFolds *folds) {
    const TlGraphNode *own = &self->nodes[node];

    if (own->vertex != NULL)
        choose(own, is_unfolded ? BATCH : 0, folds);
    else if (own->parent != TL_NO_ID)
        choose(&self->nodes[own->parent], self->nodes[own->parent].batch + 2 * BATCH, folds);
    else
        tl_folds_choose(folds, TOP_KEY, self->root_batch + (int)self->source->root_batch);
}

void tl_graph_unfold_chain(const GPtrArray *vertices, TlFolds *folds) {
    TlGraphNode node = {.path = TOP_KEY};

    for (guint i = 0; i < vertices->len; i++) {
        node.vertex = vertices->pdata[i];
        node.path = extend_path(node.path, node.vertex->id);
        tl_folds_pin(folds, node.vertex->id);
        if (i + 1 < vertices->len)
            choose(&node, MAX(tl_folds_get_choice(folds, node.path), BATCH), folds);
    }
}
