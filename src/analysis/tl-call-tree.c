#include "tl-call-tree.h"

#include "tl-tally.h"

struct TlBranchMember {
    TlFunctionId function; /* of `shown` */
    TlNodeId charged;      /* whose costs count */
    TlNodeId shown;        /* `charged` itself or, bottom up, one of its callers */
};

struct TlCallTree {
    TlCosts *costs;
    TlTreeDirection direction;
    TlBranch root;
    GPtrArray *blocks; /* every array of members and of branches */
    /* By node. */
    guint8 *is_live; /* it has a cost or calls, or leads to some */
    double *child_calls;
};

static gboolean has_costs(const TlCosts *costs, TlNodeId n) {
    return costs->inclusive[n] != 0 || costs->calls[n] != 0;
}

static void survey_nodes(TlCallTree *self) {
    const TlCosts *costs = self->costs;
    const TlNode *nodes = costs->profile->nodes;

    self->is_live = g_new0(guint8, costs->profile->n_nodes);
    self->child_calls = g_new0(double, costs->profile->n_nodes);
    for (TlNodeId n = costs->profile->n_nodes - 1; n > TL_ROOT_NODE; n--) {
        if (!self->is_live[n] && !has_costs(costs, n))
            continue;
        self->is_live[n] = self->is_live[nodes[n].parent] = TRUE;
        self->child_calls[nodes[n].parent] +=
            costs->calls[n] + (nodes[n].flags & TL_NODE_INLINED ? self->child_calls[n] : 0);
    }
}

static gboolean leads_on(const TlCallTree *self, const TlBranchMember *member) {
    const TlNode *nodes = self->costs->profile->nodes;
    const TlNodeId n = member->shown;

    if (self->direction == TL_TREE_BOTTOM_UP && n != TL_ROOT_NODE)
        return nodes[n].parent != TL_ROOT_NODE;
    for (TlNodeId child = n + 1; child < nodes[n].end; child = nodes[child].end)
        if (self->is_live[child])
            return TRUE;
    return FALSE;
}

static TlBranch make_branch(const TlCallTree *self, TlBranch *parent, const TlBranchMember *members,
                            guint32 n_members) {
    const TlCosts *costs = self->costs;
    TlBranch branch = {.parent = parent,
                       .depth = parent != NULL ? parent->depth + 1 : 0,
                       .node = TL_NO_ID,
                       .members = members,
                       .n_members = n_members};
    TlTally tally = {0};
    gboolean is_inlined = FALSE;
    double highest = 0;

    for (guint32 i = 0; i < n_members; i++) {
        const TlBranchMember *m = &members[i];
        tl_tally_add(&tally, costs, m->charged);
        tally.row.function = m->function;
        tally.row.child_calls += self->child_calls[m->charged];
        is_inlined |= (costs->profile->nodes[m->shown].flags & TL_NODE_INLINED) != 0;
        branch.has_children = branch.has_children || leads_on(self, m);
        if (i == 0 || costs->inclusive[m->charged] > highest) {
            highest = costs->inclusive[m->charged];
            branch.node = m->shown;
        }
    }
    branch.row = tally.row;
    branch.row.is_inlined = is_inlined;
    branch.row.is_estimate = tl_tally_is_estimate(&tally, costs->metric);
    return branch;
}

static void add_member(const TlCallTree *self, GArray *members, TlNodeId charged, TlNodeId shown) {
    const TlBranchMember member = {self->costs->profile->nodes[shown].function, charged, shown};
    g_array_append_val(members, member);
}

/* Of one function, or of all for TL_NO_ID. */
static void add_nodes_of(const TlCallTree *self, GArray *members, TlFunctionId function) {
    const TlProfile *profile = self->costs->profile;

    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        if (function != TL_NO_ID && profile->nodes[n].function != function)
            continue;
        if (self->direction == TL_TREE_TOP_DOWN ? self->is_live[n] : has_costs(self->costs, n))
            add_member(self, members, n, n);
    }
}

static void add_successors(const TlCallTree *self, GArray *members, const TlBranchMember *member) {
    const TlNode *nodes = self->costs->profile->nodes;
    const TlNodeId n = member->shown;

    if (self->direction == TL_TREE_TOP_DOWN) {
        for (TlNodeId child = n + 1; child < nodes[n].end; child = nodes[child].end)
            if (self->is_live[child])
                add_member(self, members, child, child);
    } else if (n == TL_ROOT_NODE) {
        add_nodes_of(self, members, TL_NO_ID);
    } else if (nodes[n].parent != TL_ROOT_NODE) {
        add_member(self, members, member->charged, nodes[n].parent);
    }
}

static const TlBranchMember *keep_members(TlCallTree *self, GArray *members) {
    TlBranchMember *kept = g_array_steal(members, NULL);
    g_ptr_array_add(self->blocks, kept);
    return kept;
}

static int by_function_and_node(gconstpointer left, gconstpointer right) {
    const TlBranchMember *a = left;
    const TlBranchMember *b = right;

    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    return a->charged < b->charged ? -1 : 1;
}

static int by_falling_cost(gconstpointer left, gconstpointer right, gpointer user_data) {
    const TlFlatRow *a = &((const TlBranch *)left)->row;
    const TlFlatRow *b = &((const TlBranch *)right)->row;
    const TlCallTree *self = user_data;

    if (self->direction == TL_TREE_BOTTOM_UP && a->self != b->self)
        return a->self > b->self ? -1 : 1;
    return (a->inclusive < b->inclusive) - (a->inclusive > b->inclusive);
}

static void make_children(TlCallTree *self, TlBranch *branch) {
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(TlBranchMember));
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(TlBranch));

    for (guint32 m = 0; m < branch->n_members; m++)
        add_successors(self, found, &branch->members[m]);
    g_array_sort(found, by_function_and_node);

    const guint32 count = found->len;
    const TlBranchMember *members = keep_members(self, found);
    for (guint32 first = 0, end = 0; first < count; first = end) {
        while (end < count && members[end].function == members[first].function)
            end++;
        const TlBranch child = make_branch(self, branch, members + first, end - first);
        g_array_append_val(children, child);
    }
    g_array_sort_with_data(children, by_falling_cost, self);
    branch->n_children = children->len;
    branch->children = g_array_steal(children, NULL);
    g_ptr_array_add(self->blocks, branch->children);
}

TlCallTree *tl_call_tree_new(TlCosts *costs, TlTreeDirection direction, TlFunctionId root) {
    TlCallTree *self = g_new0(TlCallTree, 1);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(TlBranchMember));

    self->costs = tl_costs_ref(costs);
    self->direction = direction;
    self->blocks = g_ptr_array_new_with_free_func(g_free);
    survey_nodes(self);

    if (root == TL_NO_ID)
        add_member(self, members, TL_ROOT_NODE, TL_ROOT_NODE);
    else
        add_nodes_of(self, members, root);
    const guint32 count = members->len;
    self->root = make_branch(self, NULL, keep_members(self, members), count);
    self->root.row.function = root;
    return self;
}

void tl_call_tree_free(TlCallTree *self) {
    tl_costs_unref(self->costs);
    g_ptr_array_unref(self->blocks);
    g_free(self->is_live);
    g_free(self->child_calls);
    g_free(self);
}

TlCosts *tl_call_tree_get_costs(const TlCallTree *self) {
    return self->costs;
}

TlBranch *tl_call_tree_get_root(TlCallTree *self) {
    return &self->root;
}

gboolean tl_call_tree_has_paths(const TlCallTree *self) {
    return self->direction == TL_TREE_TOP_DOWN && self->root.row.function == TL_NO_ID;
}

TlBranch *tl_call_tree_get_children(TlCallTree *self, TlBranch *branch, guint32 *count) {
    if (branch->has_children && branch->children == NULL)
        make_children(self, branch);
    *count = branch->n_children;
    return branch->children;
}

static TlBranch *find_child(TlCallTree *self, TlBranch *branch, TlFunctionId function) {
    guint32 count;
    TlBranch *children = tl_call_tree_get_children(self, branch, &count);

    for (guint32 c = 0; c < count; c++)
        if (children[c].row.function == function)
            return &children[c];
    return NULL;
}

TlBranch *tl_call_tree_find(TlCallTree *self, TlFunctionId function, TlNodeId path) {
    const TlNode *nodes = self->costs->profile->nodes;

    if (function == TL_NO_ID)
        return NULL;
    if (!tl_call_tree_has_paths(self))
        return find_child(self, &self->root, function);
    if (path == TL_NO_ID || !self->is_live[path])
        path = tl_costs_find_costliest_node(self->costs, function);
    if (path == TL_NO_ID)
        return NULL;

    g_autoptr(GArray) chain = g_array_new(FALSE, FALSE, sizeof(TlFunctionId));
    for (TlNodeId n = path; n != TL_ROOT_NODE; n = nodes[n].parent)
        g_array_append_val(chain, nodes[n].function);

    TlBranch *branch = &self->root;
    for (guint i = chain->len; i > 0 && branch != NULL; i--)
        branch = find_child(self, branch, g_array_index(chain, TlFunctionId, i - 1));
    return branch;
}

gboolean tl_branch_has_any(const TlBranch *self, const guint8 *by_node) {
    for (guint32 m = 0; m < self->n_members; m++)
        if (by_node[self->members[m].shown])
            return TRUE;
    return FALSE;
}

gboolean tl_branch_lies_under(const TlBranch *self, const TlBranch *ancestor) {
    while (self->depth > ancestor->depth)
        self = self->parent;
    return self == ancestor;
}
