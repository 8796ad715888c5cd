/* The whole of a call graph or class graph, read from the index a vertex at a time. It is counted
 * by reference. Only the thread that holds its lock may ask it, but any may read a vertex. */
#pragma once

#include "tl-code.h"
#include "tl-flat.h"

typedef enum {
    TL_GRAPH_CALLS,
    TL_GRAPH_CLASSES,
} TlGraphKind;

typedef enum {
    TL_LIBRARIES_NONE,
    TL_LIBRARIES_NOTABLE,
    TL_LIBRARIES_ALL,
    TL_N_LIBRARIES
} TlLibraries;

/* "none", "notable" and "all". An unknown id gives TL_N_LIBRARIES. */
const char *tl_libraries_get_id(TlLibraries libraries);
TlLibraries tl_libraries_find(const char *id);

typedef enum {
    TL_WAY_DOWN, /* to callees or subclasses */
    TL_WAY_UP,
    TL_N_WAYS
} TlWay;

typedef struct {
    TlGraphKind kind;
    TlCode *code;
    TlCosts *costs;  /* of the code's run, or NULL */
    TlSymbolId kept; /* no filter hides this one; or 0 */

    /* Of calls. */
    TlSymbolId root; /* 0 for the usual ones */
    TlWay way;
    TlLibraries libraries;
    double threshold; /* the share of the total cost below which functions are hidden */

    /* Of classes. */
    char *filter; /* or NULL */
} TlGraphQuery;

/* Takes references and copies of its own. */
TlGraphQuery tl_graph_query_copy(const TlGraphQuery *self);
void tl_graph_query_clear(TlGraphQuery *self);

typedef struct {
    gboolean is_measured;
    gboolean has_calls;
    gboolean is_inlined; /* somewhere, and those calls are not counted */
    gboolean is_estimate;
    double inclusive; /* recursion counts once */
    double self;
    double calls;
} TlFigures;

TlFigures tl_figures_from_row(const TlFlatRow *row);

typedef enum {
    TL_VERTEX_DISPATCH = 1 << 0,  /* the choice that a virtual call makes among its targets */
    TL_VERTEX_RECURSIVE = 1 << 1, /* it was measured within itself */
    TL_VERTEX_CONTEXT = 1 << 2,   /* it does not match the filter, but a relative does */
    TL_VERTEX_BULKY = 1 << 3,     /* it starts folded, or its children would drown the rest */
} TlVertexFlags;

typedef struct {
    guint64 id; /* the same in every source */
    const TlSymbol *symbol;
    TlVertexFlags flags;
    TlFigures figures;
    TlFunctionId function; /* of the run, whose colour it has; or TL_NO_ID */

    GArray *arcs[TL_N_WAYS]; /* private */
} TlVertex;

typedef enum {
    TL_ARC_VIRTUAL = 1 << 0,  /* a virtual call, or a virtual base */
    TL_ARC_TARGET = 1 << 1,   /* from a dispatch to what it may choose */
    TL_ARC_POSSIBLE = 1 << 2, /* see TL_RELATION_POSSIBLE */
    TL_ARC_IMPLICIT = 1 << 3,
    TL_ARC_RUN_ONLY = 1 << 4, /* measured, though the caller's source does not show it */
    TL_ARC_INDIRECT = 1 << 5, /* measured through library functions that are hidden */
} TlArcFlags;

typedef struct {
    TlVertex *vertex; /* the other end */
    TlArcFlags flags;
    TlFigures figures;
    const char *file; /* of the first call or the base's name, or NULL */
    guint32 line;

    /* For a tree of callees. */
    const GArray *nodes; /* of the profile, on which it was measured; or NULL */
    GArray *stretches;   /* the parts of the profile that lie beneath it; NULL for all */
    GArray *onward;      /* private */
} TlArc;

typedef struct TlGraphSource TlGraphSource;

typedef struct {
    /* NULL if the symbol has no place in the graph. */
    TlVertex *(*find)(TlGraphSource *self, const TlSymbol *symbol);
    void (*list_arcs)(TlGraphSource *self, TlVertex *vertex, TlWay way, GArray *arcs);
    /* Optional. Fits copies of a vertex's arcs downward to the path on which `arrival` reached it.
     */
    void (*narrow)(TlGraphSource *self, const TlArc *arrival, GArray *arcs);
    void (*clear)(TlGraphSource *self);
} TlGraphSourceClass;

struct TlGraphSource {
    const TlGraphSourceClass *klass;
    TlGraphQuery query;
    GArray *roots;     /* of TlArc */
    guint usual_level; /* to unfold to at first */
    guint root_batch;  /* how many roots to show at first */
    GPtrArray *mains;  /* of TlSymbol: the programs that a call graph may start from */
    GHashTable *vertices;
    GPtrArray *arrays; /* those of the arcs in a tree */
    GMutex lock;
};

TlGraphSource *tl_graph_source_ref(TlGraphSource *self);
void tl_graph_source_unref(TlGraphSource *self);

/* Of TlArc, the most important first. The array is the source's own. */
const GArray *tl_graph_source_get_arcs(TlGraphSource *self, TlVertex *vertex, TlWay way);

/* The same for a tree, in the query's direction: callees have the figures of this path alone.
 * `arrival` is one of the roots, or an arc that this function has returned. */
const GArray *tl_graph_source_follow(TlGraphSource *self, TlArc *arrival);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlGraphSource, tl_graph_source_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlGraphQuery, tl_graph_query_clear)

/* For the kinds of source, whose structs start with this one and have `size` bytes. */

TlGraphSource *tl_graph_source_new(const TlGraphSourceClass *klass, gsize size,
                                   const TlGraphQuery *query);
/* NULL if it has not been added. */
TlVertex *tl_graph_source_get_vertex(const TlGraphSource *self, guint64 id);
TlVertex *tl_graph_source_add_vertex(TlGraphSource *self, const TlVertex *vertex);
void tl_graph_source_add_root(TlGraphSource *self, TlVertex *vertex);
