/* Metrics over call paths, source lines and locations, stored sparsely. Build one with
 * TlProfileBuilder; after that it never changes, and any thread may read its fields. */
#pragma once

#include "tl-symbols.h"

#define TL_METRIC_WALL "wall"
#define TL_METRIC_CPU "cpu"
#define TL_METRIC_IDLE "idle"
#define TL_METRIC_CALLS "calls"
#define TL_UNIT_SECONDS "s"
#define TL_UNIT_MILLISECONDS "ms"

typedef struct TlProfile TlProfile;

/* These values are stored in runs. */
typedef enum {
    TL_ACCURACY_EXACT = 0,
    TL_ACCURACY_ESTIMATE = 1,
    TL_ACCURACY_BY_NODE = 2, /* exact on the nodes that were timed throughout */
} TlAccuracy;

typedef struct {
    char *id;   /* as given to --metric */
    char *name; /* see tl_metric_get_label() */
    char *unit;
    TlAccuracy accuracy;
    double *values; /* the self cost of each cell */
    /* By cell, or NULL: the cost of its callees, where the profile does not know their paths. It
     * belongs in a function's inclusive cost, and in no total. */
    double *beneath;
    TlProfile *profile; /* that holds it; a reference to that keeps the metric alive */
} TlMetric;

typedef guint32 TlNodeId;
#define TL_ROOT_NODE 0

/* These values are stored in runs. */
typedef enum {
    TL_NODE_INLINED = 1 << 0,
    TL_NODE_COUNTED = 1 << 1,   /* its calls are known */
    TL_NODE_TIMED = 1 << 2,     /* calls were timed... */
    TL_NODE_THROTTLED = 1 << 3, /* ...but not all of them */
} TlNodeFlags;

/* A function as called from one line on one call path. Nodes are in preorder: the subtree of n is
 * [n, end), its first child is n + 1, and a child's next sibling is that child's `end`. */
typedef struct {
    TlNodeId parent;       /* TL_NO_ID at the root */
    TlFunctionId function; /* TL_NO_ID at the root */
    TlLineId call_line;
    TlNodeId end;
    guint32 flags;
} TlNode;

/* Where a cost arose: in a node's own code, on a line. */
typedef struct {
    TlNodeId node;
    TlLineId line;
} TlCell;

struct TlProfile {
    TlProfile *whole;  /* for a range of time: the profile whose nodes and cells it shares */
    TlMetric *metrics; /* the first is the default */
    guint n_metrics;
    TlNode *nodes;
    guint32 n_nodes;
    TlCell *cells; /* by location */
    guint32 n_cells;
    guint32 *first_cell; /* location l has the cells from first_cell[l] to first_cell[l + 1] */
    guint32 n_locations;
};

TlProfile *tl_profile_new(void);
TlProfile *tl_profile_ref(TlProfile *self);
void tl_profile_unref(TlProfile *self);

/* NULL if the profile has no such metric. */
const TlMetric *tl_profile_find_metric(const TlProfile *self, const char *id);

/* Whether all of the above holds, for a profile that came from a file. */
gboolean tl_profile_is_sound(const TlProfile *self, const TlSymbols *symbols);

const char *tl_metric_get_label(const TlMetric *self);
gboolean tl_metric_is_estimate_at(const TlMetric *self, const TlNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlProfile, tl_profile_unref)
