/* Call trees against a brute-force reading of every stack. */
#include "synthetic-run.h"
#include "tl-call-tree.h"

enum {
    N_SEEDS = 40,
    DEEPEST_CHECKED = 4
};

#define TOLERANCE 1e-9

/* Whether the stack, read outwards from `node`, starts with `chain`; it ends before *rest. */
static gboolean starts_with(const TlNode *nodes, TlNodeId node, const GArray *chain,
                            TlNodeId *rest) {
    for (guint i = 0; i < chain->len; i++, node = nodes[node].parent)
        if (node == TL_ROOT_NODE || nodes[node].function != g_array_index(chain, TlFunctionId, i))
            return FALSE;
    *rest = node;
    return TRUE;
}

/* The costs of the stacks that hold `chain`, innermost function first. */
static TlFlatRow count_stacks(const TlCosts *costs, const GArray *chain, gboolean from_root) {
    const TlNode *nodes = costs->profile->nodes;
    TlFlatRow row = {0};

    for (TlNodeId leaf = 1; leaf < costs->profile->n_nodes; leaf++) {
        for (TlNodeId n = leaf; n != TL_ROOT_NODE; n = nodes[n].parent) {
            TlNodeId rest;
            if (!starts_with(nodes, n, chain, &rest) || (from_root && rest != TL_ROOT_NODE))
                continue;
            row.inclusive += costs->self[leaf];
            row.self += n == leaf ? costs->self[leaf] : 0;
            row.calls += n == leaf ? costs->calls[leaf] : 0;
            break;
        }
    }
    return row;
}

static GArray *dup_chain(const TlBranch *branch, TlTreeDirection direction) {
    GArray *chain = g_array_new(FALSE, FALSE, sizeof(TlFunctionId));

    for (; branch != NULL && branch->row.function != TL_NO_ID; branch = branch->parent)
        g_array_insert_val(chain, direction == TL_TREE_TOP_DOWN ? chain->len : 0,
                           branch->row.function);
    return chain;
}

static void check_branch(TlCallTree *tree, TlBranch *branch, TlTreeDirection direction) {
    const TlCosts *costs = tl_call_tree_get_costs(tree);
    const gboolean from_root = tl_call_tree_has_paths(tree);
    g_autoptr(GArray) chain = dup_chain(branch, direction);
    guint32 count;
    TlBranch *children = tl_call_tree_get_children(tree, branch, &count);

    g_assert_cmpint(branch->has_children, ==, count > 0);
    if (chain->len > 0) {
        const TlFlatRow expected = count_stacks(costs, chain, from_root);
        g_assert_cmpfloat_with_epsilon(branch->row.self, expected.self, TOLERANCE);
        g_assert_cmpfloat_with_epsilon(branch->row.inclusive, expected.inclusive, TOLERANCE);
        g_assert_cmpfloat(branch->row.calls, ==, expected.calls);
    }

    /* Every function that continues the chain has a child, and no function has two. */
    for (TlFunctionId f = 0; f < tl_symbols_get_n_functions(costs->symbols); f++) {
        g_autoptr(GArray) longer = g_array_copy(chain);
        guint found = 0;
        g_array_insert_val(longer, direction == TL_TREE_TOP_DOWN ? 0 : longer->len, f);
        for (guint32 c = 0; c < count; c++)
            found += children[c].row.function == f;
        g_assert_cmpuint(found, ==, count_stacks(costs, longer, from_root).inclusive > 0);
    }
    for (guint32 c = 0; c < count && branch->depth < DEEPEST_CHECKED; c++) {
        if (c > 0 && direction == TL_TREE_TOP_DOWN)
            g_assert_cmpfloat(children[c].row.inclusive, <=, children[c - 1].row.inclusive);
        check_branch(tree, &children[c], direction);
    }
}

static TlCosts *new_costs(guint32 seed) {
    /* Few functions, so that most runs recur. */
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, 2 + seed % 14, 2, 2});
    return tl_costs_new(run, tl_run_get_profile(run)->metrics,
                        (TlLocationRange){seed % 2, 1 + seed % 3});
}

static void test_trees(gconstpointer data) {
    const TlTreeDirection direction = GPOINTER_TO_INT(data);

    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(TlCosts) costs = new_costs(seed);
        const TlFunctionId roots[] = {TL_NO_ID, 0, tl_symbols_get_n_functions(costs->symbols) / 2};

        for (gsize r = 0; r < G_N_ELEMENTS(roots); r++) {
            g_autoptr(TlCallTree) tree = tl_call_tree_new(costs, direction, roots[r]);
            check_branch(tree, tl_call_tree_get_root(tree), direction);
        }
    }
}

static void test_every_path_is_found(void) {
    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(TlCosts) costs = new_costs(seed);
        g_autoptr(TlCallTree) tree = tl_call_tree_new(costs, TL_TREE_TOP_DOWN, TL_NO_ID);
        const TlNode *nodes = costs->profile->nodes;

        for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
            const TlBranch *branch = tl_call_tree_find(tree, nodes[n].function, n);
            g_autoptr(GArray) chain = dup_chain(branch, TL_TREE_TOP_DOWN);
            TlNodeId rest = TL_NO_ID;
            g_assert_true(starts_with(nodes, n, chain, &rest));
            g_assert_cmpuint(rest, ==, TL_ROOT_NODE);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/call-tree/top-down-and-callees", GINT_TO_POINTER(TL_TREE_TOP_DOWN),
                         test_trees);
    g_test_add_data_func("/call-tree/bottom-up-and-callers", GINT_TO_POINTER(TL_TREE_BOTTOM_UP),
                         test_trees);
    g_test_add_func("/call-tree/every-path-is-found", test_every_path_is_found);
    return g_test_run();
}
