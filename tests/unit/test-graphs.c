/* Graphs of seeded, random runs: their figures, limits, folds and layout. */
#include "synthetic-run.h"
#include "tl-diagram-pick.h"
#include "tl-graph-plan.h"
#include "tl-scene-cache.h"
#include "tl-signs.h"

#include <math.h>

enum {
    N_SEEDS = 6,
    SMALL = 40,
    LARGE = 3000
};

static TlGraphPlan make_plan(guint32 seed, guint32 n_functions, TlGraphForm form, int level) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, n_functions, 1, 2});
    const TlGraphQuery query = {
        .code = tl_code_new(NULL, run),
        .costs = tl_costs_new(run, tl_run_get_profile(run)->metrics, tl_location_range_all(run)),
        .libraries = TL_LIBRARIES_NOTABLE};

    return (TlGraphPlan){query, NULL, tl_folds_new(level), form};
}

static TlFunctionId get_function(const TlGraph *graph, guint32 node) {
    return graph->nodes[node].vertex->function;
}

static gboolean is_call(const TlNode *nodes, TlNodeId n, const TlGraph *graph, guint32 edge) {
    return nodes[n].function == get_function(graph, graph->edges[edge].child) &&
           nodes[nodes[n].parent].function == get_function(graph, graph->edges[edge].parent);
}

/* Whether the stack above and at `n` holds the calls that lead to `edge`, in their order. */
static gboolean passes(const TlNode *nodes, TlNodeId n, const TlGraph *graph, guint32 edge) {
    for (; n != TL_ROOT_NODE && edge != TL_NO_ID; n = nodes[n].parent)
        if (is_call(nodes, n, graph, edge))
            edge = graph->form == TL_FORM_TREE ? graph->nodes[graph->edges[edge].parent].edge
                                               : TL_NO_ID;
    return edge == TL_NO_ID;
}

static void check_edge(const TlGraph *graph, guint32 edge) {
    const TlCosts *costs = graph->source->query.costs;
    const TlNode *nodes = costs->profile->nodes;
    double cost = 0;
    double calls = 0;

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        if (!passes(nodes, n, graph, edge))
            continue;
        cost += costs->self[n];
        calls += is_call(nodes, n, graph, edge) ? costs->calls[n] : 0;
    }
    g_assert_cmpfloat_with_epsilon(graph->edges[edge].arc.figures.inclusive, cost, 1e-9);
    g_assert_cmpfloat(graph->edges[edge].arc.figures.calls, ==, calls);
}

static void test_figures(gconstpointer form) {
    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        g_auto(TlGraphPlan) plan = make_plan(seed, SMALL, GPOINTER_TO_INT(form), TL_LEVEL_ALL);
        g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);
        g_autoptr(TlFlat) flat = tl_flat_new(plan.query.costs, TL_GROUP_FUNCTION);

        g_assert_cmpstr(graph->nodes[0].name, ==, "main");
        g_assert_cmpuint(graph->n_nodes, >=, SMALL);
        for (guint32 e = 0; e < graph->n_edges; e++)
            check_edge(graph, e);
        for (guint32 n = 0; n < graph->n_nodes; n++)
            g_assert_cmpfloat(graph->nodes[n].vertex->figures.inclusive, ==,
                              tl_flat_find(flat, get_function(graph, n))->inclusive);
        if (plan.form == TL_FORM_COMPACT)
            g_assert_cmpuint(graph->n_nodes, ==, SMALL);
    }
}

static void test_levels(void) {
    for (int level = 0; level < 4; level++) {
        g_auto(TlGraphPlan) plan = make_plan(1, SMALL, TL_FORM_TREE, level);
        g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);

        g_assert_cmpuint(graph->nodes[graph->n_nodes - 1].level, ==, level);
        for (guint32 n = 0; n < graph->n_nodes; n++)
            g_assert_true(graph->nodes[n].n_hidden == 0 || graph->nodes[n].level == (guint)level);
    }
}

static guint32 find_folded(const TlGraph *graph) {
    for (guint32 n = 0; n < graph->n_nodes; n++)
        if (graph->nodes[n].n_hidden > 0 && graph->nodes[n].vertex != NULL)
            return n;
    g_assert_not_reached();
}

static void test_unfolding_a_full_graph(gconstpointer form) {
    g_auto(TlGraphPlan) plan = make_plan(2, LARGE, GPOINTER_TO_INT(form), TL_LEVEL_ALL);
    g_autoptr(TlGraph) full = tl_graph_plan_build(&plan, 0);
    const guint32 node = find_folded(full);

    g_assert_cmpuint(full->n_nodes, <=, TL_GRAPH_MOST_BY_LEVEL + 1);
    g_assert_cmpuint(full->n_held_back, >, 0);

    tl_graph_set_unfolded(full, node, TRUE, plan.folds);
    g_autoptr(TlGraph) more = tl_graph_plan_build(&plan, 0);
    g_assert_cmpuint(more->n_edges, ==, full->n_edges + full->nodes[node].n_hidden);
    for (guint32 n = 0; n < full->n_nodes; n++)
        g_assert_cmpuint(tl_graph_find_key(more, full->nodes[n].key), !=, TL_NO_ID);

    /* Folds outlast the source, as when the index is updated. */
    g_clear_pointer(&plan.source, tl_graph_source_unref);
    g_autoptr(TlGraph) again = tl_graph_plan_build(&plan, 0);
    g_assert_cmpuint(again->n_edges, ==, more->n_edges);

    tl_graph_set_unfolded(again, tl_graph_find_key(again, full->nodes[node].key), FALSE,
                          plan.folds);
    g_autoptr(TlGraph) less = tl_graph_plan_build(&plan, 0);
    g_assert_cmpuint(less->n_edges, ==, full->n_edges);
}

static void test_any_function_can_be_shown(gconstpointer form) {
    g_auto(TlGraphPlan) plan = make_plan(3, LARGE, GPOINTER_TO_INT(form), TL_LEVEL_USUAL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 60; round++) {
        const TlSymbol *wanted =
            tl_code_get_symbol_of(plan.query.code, g_rand_int_range(random, 0, LARGE));

        if (round == 30) {
            plan.query.threshold = 0.05;
            g_clear_pointer(&plan.source, tl_graph_source_unref);
        }

        g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, wanted->id);
        g_assert_cmpuint(tl_graph_find_symbol(graph, wanted->id), !=, TL_NO_ID);
        g_assert_cmpuint(graph->n_nodes, <=, TL_GRAPH_MOST_NODES + 1);
        g_assert_true(round > 5 || plan.query.root == 0);
    }
}

static void test_threshold(void) {
    g_auto(TlGraphPlan) plan = make_plan(4, SMALL, TL_FORM_COMPACT, TL_LEVEL_USUAL);
    plan.query.threshold = 0.1;
    g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);

    g_assert_cmpuint(graph->n_nodes, >, 1);
    g_assert_cmpuint(graph->n_nodes, <, SMALL);
    for (guint32 n = 0; n < graph->n_nodes; n++)
        g_assert_cmpfloat(graph->nodes[n].vertex->figures.inclusive, >=,
                          0.1 * plan.query.costs->total);
}

static gboolean overlap(cairo_rectangle_t a, cairo_rectangle_t b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static gboolean touches(cairo_rectangle_t box, TlPoint point, double reach) {
    return overlap(box,
                   (cairo_rectangle_t){point.x - reach, point.y - reach, 2 * reach, 2 * reach});
}

static void check_places(const TlDiagram *diagram) {
    const TlGraph *graph = diagram->graph;

    for (guint32 n = 0; n < graph->n_nodes; n++) {
        const cairo_rectangle_t box = diagram->nodes[n].box;

        g_assert_true(box.x >= -1 && box.x + box.width <= diagram->width + 1);
        g_assert_true(box.y >= -1 && box.y + box.height <= diagram->height + 1);
        g_assert_cmpuint(tl_diagram_pick_node(diagram, (TlPoint){box.x + 9, box.y + 9}), ==, n);
        for (guint32 other = 0; other < n; other++)
            g_assert_false(overlap(box, diagram->nodes[other].box));
        for (guint32 e = 0; e < graph->n_edges; e++)
            g_assert_false(diagram->edges[e].label.width > 0 &&
                           overlap(box, diagram->edges[e].label));
    }
    for (guint32 e = 0; e < graph->n_edges; e++) {
        const TlGraphEdge *edge = &graph->edges[e];
        const guint n_points = diagram->edges[e].n_points;

        g_assert_cmpuint(n_points == 0, ==, edge->parent == edge->child);
        if (n_points == 0)
            continue;

        const TlPoint *points = tl_diagram_get_points(diagram, e);
        g_assert_true(touches(diagram->nodes[edge->parent].box, points[0], 14));
        g_assert_true(touches(diagram->nodes[edge->child].box, points[n_points - 1], 14));
    }
}

static void check_keys_reach_all(const TlDiagram *diagram) {
    g_autoptr(GArray) queue = g_array_new(FALSE, TRUE, sizeof(guint32));
    g_autofree gboolean *is_reached = g_new0(gboolean, diagram->graph->n_nodes);

    g_array_set_size(queue, 1);
    is_reached[0] = TRUE;
    for (guint i = 0; i < queue->len; i++) {
        for (TlStep step = TL_STEP_LEFT; step <= TL_STEP_DOWN; step++) {
            const guint32 next = tl_diagram_step(diagram, g_array_index(queue, guint32, i), step);
            if (next != TL_NO_ID && !is_reached[next]) {
                is_reached[next] = TRUE;
                g_array_append_val(queue, next);
            }
        }
    }
    g_assert_cmpuint(queue->len, ==, diagram->graph->n_nodes);
}

static void test_layout(gconstpointer form) {
    g_autoptr(TlTypesetter) typesetter = tl_typesetter_new(NULL);

    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        g_auto(TlGraphPlan) plan = make_plan(seed, SMALL, GPOINTER_TO_INT(form), TL_LEVEL_ALL);
        g_autoptr(GError) error = NULL;

        if (seed % 3 == 2) {
            plan.query.way = TL_WAY_UP;
            plan.query.root = tl_code_get_symbol_of(plan.query.code, SMALL - 1)->id;
        }

        g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);
        g_autoptr(TlDiagram) diagram =
            tl_diagram_new(graph, typesetter, (TlDiagramOptions){seed % 2 == 1}, NULL, &error);
        g_assert_no_error(error);
        check_places(diagram);
        check_keys_reach_all(diagram);
    }
}

static GBytes *new_pixels(TlSceneCache *cache, const TlScene *scene) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)scene->width, (int)scene->height);
    cairo_t *cr = cairo_create(surface);

    tl_scene_cache_paint(cache, scene, 1, cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return g_bytes_new_with_free_func(cairo_image_surface_get_data(surface),
                                      (gsize)(4 * scene->width * scene->height),
                                      (GDestroyNotify)cairo_surface_destroy, surface);
}

/* Edges may be shaded a little differently where a margin begins. */
static gsize count_differences(GBytes *left, GBytes *right) {
    const guint8 *a = g_bytes_get_data(left, NULL);
    const guint8 *b = g_bytes_get_data(right, NULL);
    gsize count = 0;

    for (gsize i = 0; i < g_bytes_get_size(left); i++)
        count += abs(a[i] - b[i]) > 64;
    return count;
}

static void test_panning(gconstpointer form) {
    g_auto(TlGraphPlan) plan = make_plan(5, SMALL, GPOINTER_TO_INT(form), TL_LEVEL_ALL);
    g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);
    g_autoptr(TlTypesetter) typesetter = tl_typesetter_new(NULL);
    g_autoptr(TlDiagram) diagram =
        tl_diagram_new(graph, typesetter, (TlDiagramOptions){0}, NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    TlScene scene = {diagram, tl_signs_get_paper_colours(), 500, 400, 0.9, .focus = TL_NO_ID};
    TlSceneCache moving = {0};
    g_autoptr(GBytes) first = NULL;

    for (int step = 0; step < 12; step++) {
        TlSceneCache fresh = {0};
        g_autoptr(GBytes) moved = new_pixels(&moving, &scene);
        g_autoptr(GBytes) whole = new_pixels(&fresh, &scene);

        g_assert_cmpuint(count_differences(moved, whole), <, 100);
        if (first == NULL)
            first = g_bytes_ref(whole);
        else
            g_assert_cmpuint(count_differences(first, whole), >, 1000);
        tl_scene_cache_clear(&fresh);
        scene.origin.x += g_rand_double_range(random, -90, 30);
        scene.origin.y += g_rand_double_range(random, -60, 30);
    }
    tl_scene_cache_clear(&moving);
}

static void test_cancelling(void) {
    g_auto(TlGraphPlan) plan = make_plan(1, LARGE, TL_FORM_COMPACT, TL_LEVEL_ALL);
    g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);
    g_autoptr(TlTypesetter) typesetter = tl_typesetter_new(NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(tl_diagram_new(graph, typesetter, (TlDiagramOptions){0}, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void add_for_each_form(const char *name, GTestDataFunc test) {
    g_autofree char *tree = g_strconcat("/graphs/tree/", name, NULL);
    g_autofree char *compact = g_strconcat("/graphs/compact/", name, NULL);

    g_test_add_data_func(tree, GINT_TO_POINTER(TL_FORM_TREE), test);
    g_test_add_data_func(compact, GINT_TO_POINTER(TL_FORM_COMPACT), test);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_for_each_form("figures", test_figures);
    add_for_each_form("unfolding-a-full-graph", test_unfolding_a_full_graph);
    add_for_each_form("any-function-can-be-shown", test_any_function_can_be_shown);
    add_for_each_form("layout", test_layout);
    add_for_each_form("panning", test_panning);
    g_test_add_func("/graphs/levels", test_levels);
    g_test_add_func("/graphs/threshold", test_threshold);
    g_test_add_func("/graphs/cancelling", test_cancelling);
    return g_test_run();
}
