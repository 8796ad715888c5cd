/* A trace's containers as the user has arranged them: folded, filtered, reordered and pinned. */
#pragma once

#include "tl-trace.h"

typedef enum {
    TL_ORDER_TRACE,
    TL_ORDER_NAME,
    TL_ORDER_START,
} TlOrder;

typedef struct {
    guint32 first_child;
    guint32 next_sibling;
    guint8 is_folded;
    guint8 is_pinned;
    guint8 is_wanted;     /* the filter takes it, or a container that it lies in */
    guint8 holds_a_match; /* the filter takes a container within it */
} TlTreeNode;

typedef struct {
    const TlTrace *trace;
    TlTreeNode *nodes; /* by container */
    GArray *pinned;    /* of containers, from the top */
} TlTree;

TlTree *tl_tree_new(const TlTrace *trace);
void tl_tree_free(TlTree *self);

/* Keeps the containers whose names hold any of the texts between commas, in any case, and unfolds
 * the way to them. Returns how many there are. An empty text keeps all. */
guint32 tl_tree_filter(TlTree *self, const char *text);

/* Folds the containers that lie `depth` or more below the root and have children, and unfolds all
 * others. */
void tl_tree_fold_from(TlTree *self, guint depth);
void tl_tree_unfold_to(TlTree *self, guint32 container);

void tl_tree_set_pinned(TlTree *self, guint32 container, gboolean is_pinned);

void tl_tree_sort(TlTree *self, TlOrder order);
/* Whether both are pinned, or neither is and they have the same parent. */
gboolean tl_tree_are_siblings(const TlTree *self, guint32 a, guint32 b);
/* Gives a container the place of a sibling, which makes way. */
void tl_tree_move(TlTree *self, guint32 container, guint32 sibling);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTree, tl_tree_free)
