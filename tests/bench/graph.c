/* bench-graph PROJECT RUN|- FOLDER: unfolds nodes of a full call graph, and paints it. It prints
 * "form step milliseconds" lines, and writes each form to FOLDER as DOT, for the peer. */
#include "tl-dot-writer.h"
#include "tl-formats.h"
#include "tl-graph-plan.h"
#include "tl-project-index.h"
#include "tl-scene-cache.h"
#include "tl-signs.h"

#include <stdio.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    N_UNFOLDINGS = 5,
    N_FRAMES = 20,
    PAN_PIXELS = 20
};

static void report(const char *form, const char *step, gint64 start) {
    printf("%s %s %.2f\n", form, step, (double)(g_get_monotonic_time() - start) / 1000);
}

static TlDiagram *new_diagram(TlGraphPlan *plan, TlTypesetter *typesetter) {
    g_autoptr(TlGraph) graph = tl_graph_plan_build(plan, 0);
    g_autoptr(GError) error = NULL;
    TlDiagram *diagram = tl_diagram_new(graph, typesetter, (TlDiagramOptions){0}, NULL, &error);

    g_assert_no_error(error);
    return diagram;
}

static void paint_frame(const char *form, const char *step, TlSceneCache *cache,
                        const TlScene *scene, cairo_t *cr) {
    const gint64 start = g_get_monotonic_time();

    tl_scene_cache_paint(cache, scene, 1, cr);
    report(form, step, start);
}

static void paint_frames(const char *form, TlDiagram *diagram) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    TlScene scene = {diagram, tl_signs_get_paper_colours(), WIDTH, HEIGHT};
    TlSceneCache cache = {0};

    for (guint frame = 0; frame < N_FRAMES; frame++) {
        const guint32 node = frame * diagram->graph->n_nodes / N_FRAMES;
        const cairo_rectangle_t box = diagram->nodes[node].box;

        scene.focus = node;
        scene.zoom = 1;
        scene.origin = (TlPoint){WIDTH / 2.0 - box.x, HEIGHT / 2.0 - box.y};
        paint_frame(form, "frame", &cache, &scene, cr);
        scene.origin = (TlPoint){scene.origin.x - PAN_PIXELS, scene.origin.y - PAN_PIXELS};
        paint_frame(form, "pan", &cache, &scene, cr);
        tl_scene_fit(&scene, 0, 1);
        paint_frame(form, "whole", &cache, &scene, cr);
    }
    tl_scene_cache_clear(&cache);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void measure(const char *form, TlGraphPlan *plan, const char *folder) {
    g_autoptr(TlTypesetter) typesetter = tl_typesetter_new(NULL);
    const gint64 opening = g_get_monotonic_time();
    g_autoptr(TlDiagram) full = new_diagram(plan, typesetter);
    const TlGraph *graph = full->graph;

    report(form, "open", opening);
    printf("%s nodes %u\n%s edges %u\n", form, graph->n_nodes, form, graph->n_edges);
    for (guint32 n = 0, count = 0; n < graph->n_nodes && count < N_UNFOLDINGS; n++) {
        if (graph->nodes[n].n_hidden == 0)
            continue;

        const gint64 start = g_get_monotonic_time();
        g_auto(TlGraphPlan) next = tl_graph_plan_copy(plan);
        tl_graph_set_unfolded(graph, n, TRUE, next.folds);
        tl_diagram_unref(new_diagram(&next, typesetter));
        report(form, "unfold", start);
        count++;
    }
    paint_frames(form, full);

    g_autofree char *path = g_strconcat(folder, "/", form, ".dot", NULL);
    g_assert_true(tl_dot_write(graph, FALSE, path, NULL));
}

int main(int argc, char **argv) {
    g_assert_cmpint(argc, ==, 4);

    g_autoptr(GError) error = NULL;
    g_autoptr(TlProject) project = tl_project_open(argv[1], &error);
    g_assert_no_error(error);
    g_autoptr(TlIndex) index = tl_project_open_index(project);
    g_autoptr(TlRun) run =
        g_str_equal(argv[2], "-") ? NULL : tl_formats_read(argv[2], &(TlReading){0}, &error);
    g_assert_no_error(error);

    for (TlGraphForm form = TL_FORM_TREE; form <= TL_FORM_COMPACT; form++) {
        g_auto(TlGraphPlan) plan = {
            {.code = tl_code_new(index, run), .libraries = TL_LIBRARIES_NOTABLE},
            .folds = tl_folds_new(TL_LEVEL_ALL),
            .form = form};

        if (run != NULL)
            plan.query.costs =
                tl_costs_new(run, tl_run_get_profile(run)->metrics, tl_location_range_all(run));
        measure(form == TL_FORM_TREE ? "tree" : "compact", &plan, argv[3]);
    }
    return 0;
}
