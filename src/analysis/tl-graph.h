/* The part of a graph that is unfolded. It is counted by reference and never changes. */
#pragma once

#include "tl-folds.h"
#include "tl-graph-source.h"

enum {
    /* Apart from the roots: how many nodes a level unfolds, and how many the user may. */
    TL_GRAPH_MOST_BY_LEVEL = 300,
    TL_GRAPH_MOST_NODES = 500
};

typedef enum {
    TL_FORM_TREE,    /* a function appears under each of its callers */
    TL_FORM_COMPACT, /* each appears once */
} TlGraphForm;

/* Nodes are in the order in which they were reached, so a parent comes before its children. */
typedef struct {
    TlVertex *vertex; /* NULL for one that stands for its parent's remaining children */
    TlArc *arrival;   /* private */
    guint64 key;      /* the same in each graph of this form */
    guint64 path;     /* its key in a tree */
    guint32 parent;   /* TL_NO_ID for a root */
    guint32 edge;     /* from its parent, or TL_NO_ID */
    guint32 level;
    guint32 n_hidden; /* children, if it is folded */
    int batch;        /* of an unfolded node: how many children it shows at most */
    gboolean is_recursive;
    gboolean is_repeat; /* of one of its ancestors in a tree, so it cannot unfold */

    /* What to call it; see tl-graph-names.h. */
    const char *scope;
    const char *name;
    const char *note;
} TlGraphNode;

typedef struct {
    guint32 parent; /* the end that was unfolded */
    guint32 child;
    TlArc arc;
    gboolean closes_cycle;
} TlGraphEdge;

typedef struct {
    TlGraphSource *source;
    TlGraphForm form;
    TlGraphNode *nodes;
    guint32 n_nodes;
    TlGraphEdge *edges; /* those of one parent are neighbours */
    guint32 n_edges;
    int root_batch;
    guint32 n_held_back; /* nodes that stay folded because the graph is full */
    GStringChunk *strings;
} TlGraph;

/* It asks the index about each node: call it on a worker. */
TlGraph *tl_graph_new(TlGraphSource *source, const TlFolds *folds, TlGraphForm form);
TlGraph *tl_graph_ref(TlGraph *self);
void tl_graph_unref(TlGraph *self);

/* These return TL_NO_ID if there is no such node. */
guint32 tl_graph_find_key(const TlGraph *self, guint64 key);
/* The node on which most of the symbol's cost arrives, or else the first. */
guint32 tl_graph_find_symbol(const TlGraph *self, TlSymbolId id);

gboolean tl_graph_node_can_fold(const TlGraphNode *self);

/* Notes in `folds` that a node is to fold or unfold, in both forms. */
void tl_graph_set_unfolded(const TlGraph *self, guint32 node, gboolean is_unfolded, TlFolds *folds);
/* The same for every vertex but the last of a chain that starts at a root. */
void tl_graph_unfold_chain(const GPtrArray *vertices, TlFolds *folds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlGraph, tl_graph_unref)
