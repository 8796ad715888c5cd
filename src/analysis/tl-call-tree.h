/* Call paths merged by function. A branch's children are made when they are first asked for, so
 * only one thread may use a tree at a time. */
#pragma once

#include "tl-flat.h"

typedef enum {
    TL_TREE_TOP_DOWN,  /* children are callees, by falling inclusive cost */
    TL_TREE_BOTTOM_UP, /* children are callers, by falling self cost */
} TlTreeDirection;

typedef struct TlCallTree TlCallTree;
typedef struct TlBranch TlBranch;
typedef struct TlBranchMember TlBranchMember;

struct TlBranch {
    /* Bottom up, the costs and calls are those of the function at the top, when it was reached
     * through this chain of callers. Recursion counts once. */
    TlFlatRow row;
    TlBranch *parent; /* NULL at the root */
    guint32 depth;    /* 0 at the root */
    TlNodeId node;    /* the costliest node of `row.function` that it stands for */
    gboolean has_children;

    /* Private. */
    const TlBranchMember *members;
    guint32 n_members;
    guint32 n_children;
    TlBranch *children;
};

/* For TL_NO_ID the root stands for the whole profile. For a function it stands for all of its
 * calls, and its children are the function's callees or callers. */
TlCallTree *tl_call_tree_new(TlCosts *costs, TlTreeDirection direction, TlFunctionId root);
void tl_call_tree_free(TlCallTree *self);

TlCosts *tl_call_tree_get_costs(const TlCallTree *self);
TlBranch *tl_call_tree_get_root(TlCallTree *self);

/* Whether it is the top-down tree of the whole profile, where a branch is a call path. */
gboolean tl_call_tree_has_paths(const TlCallTree *self);

/* An array of `count` branches, which lives as long as the tree. */
TlBranch *tl_call_tree_get_children(TlCallTree *self, TlBranch *branch, guint32 *count);

/* In a tree of paths, the branch that holds `path` or, for TL_NO_ID, the function's costliest
 * node. In other trees, the root's child for the function. NULL if there is none. */
TlBranch *tl_call_tree_find(TlCallTree *self, TlFunctionId function, TlNodeId path);

/* Whether one of the branch's nodes is set in `by_node`. */
gboolean tl_branch_has_any(const TlBranch *self, const guint8 *by_node);

/* `ancestor` counts as lying under itself. */
gboolean tl_branch_lies_under(const TlBranch *self, const TlBranch *ancestor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlCallTree, tl_call_tree_free)
