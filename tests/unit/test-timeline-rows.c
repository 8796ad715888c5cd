#include "scratch.h"
#include "timeline-scene.h"
#include "tl-fit.h"
#include "tl-names.h"

/* Two nodes of two workers, and one whose only worker nests its states. */
static const char cluster[] = "5 0 N 0 n2\n5 0 N 0 n10\n5 0 N 0 n1\n"
                              "5 0 W n2 a\n5 0 W n2 b\n5 0 W n10 c\n5 0 W n10 d\n5 0 W n1 e\n"
                              "8 0 X a run\n8 0 X b run\n8 0 X c run\n10 0 Y d 3\n"
                              "6 0 X e run\n6 1 X e inner\n7 2 X e\n7 9 X e\n";

/* Each row's name, with its lanes or a mark for its kind. */
static void assert_rows(const Scene *scene, const char *expected) {
    const TlRows *rows = scene->timeline->rows;
    g_autoptr(GString) found = g_string_new(NULL);

    tl_timeline_rearrange(scene->timeline);
    for (guint r = 0; r < rows->all->len; r++) {
        const TlRow *row = tl_rows_get(rows, r);
        g_autofree char *name = tl_names_dup_chain(rows->trace, row);

        g_string_append_printf(found, "%s%s", r > 0 ? ", " : "", name);
        if (row->kind == TL_ROW_TRACK)
            g_string_append_printf(found, " %u", row->n_lanes);
        else if (row->kind == TL_ROW_SUMMARY)
            g_string_append(found, " *");
        g_assert_cmpuint(tl_rows_find(rows, row->top), ==, r);
        g_assert_cmpuint(tl_rows_find(rows, row->top + row->height - 1), ==, r);
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_fold(void) {
    g_auto(Scene) scene = scene_new(cluster);
    TlTimeline *timeline = scene.timeline;

    assert_rows(&scene, "n2, a 1, b 1, n10, c 1, d 1, n1 › e 2");
    timeline->rows->is_compact = TRUE;
    assert_rows(&scene, "n2, a 1, b 1, n10, c 1, d 1, n1 › e 1");
    tl_tree_fold_from(timeline->tree, 1);
    assert_rows(&scene, "n2 *, n10 1, n1 › e 1");
    g_assert_cmpuint(timeline->rows->of_container[scene_container(&scene, "b")], ==, 0);
}

static void test_filter(void) {
    g_auto(Scene) scene = scene_new(cluster);
    TlTree *tree = scene.timeline->tree;

    tl_tree_fold_from(tree, 1);
    g_assert_cmpuint(tl_tree_filter(tree, "B, e"), ==, 2);
    assert_rows(&scene, "n2 › b 1, n1 › e 2");
    g_assert_cmpuint(tl_tree_filter(tree, "n2"), ==, 1);
    assert_rows(&scene, "n2, a 1, b 1");
    g_assert_cmpuint(tl_tree_filter(tree, "nothing"), ==, 0);
    assert_rows(&scene, "");
    scene_paint(&scene, 0, 9);
}

static void test_order_and_pins(void) {
    g_auto(Scene) scene = scene_new(cluster);
    TlTimeline *timeline = scene.timeline;
    const guint32 b = scene_container(&scene, "b");

    tl_tree_sort(timeline->tree, TL_ORDER_NAME);
    tl_tree_move(timeline->tree, b, tl_rows_find_sibling(timeline->rows, b, -1));
    assert_rows(&scene, "n1 › e 2, n2, b 1, a 1, n10, c 1, d 1");
    tl_tree_move(timeline->tree, b, scene_container(&scene, "c"));
    tl_tree_set_pinned(timeline->tree, scene_container(&scene, "d"), TRUE);
    assert_rows(&scene, "d 1, n1 › e 2, n2, b 1, a 1, n10 › c 1");

    timeline->scroll = 46;
    g_assert_cmpuint(tl_timeline_find_row(timeline, timeline->lanes.y + 19), ==, 0);
    g_assert_cmpuint(tl_timeline_find_row(timeline, timeline->lanes.y + 20), ==, 2);
}

static Scene new_crowd(guint n_nodes, guint n_workers) {
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint w = 0; w < n_nodes * n_workers; w++) {
        if (w % n_workers == 0)
            g_string_append_printf(text, "5 0 N 0 n%u\n", w / n_workers);
        g_string_append_printf(text, "5 0 W n%u w%u\n6 0 X w%u run\n7 1 X w%u\n", w / n_workers, w,
                               w, w);
    }

    const Scene scene = scene_new(text->str);
    scene.timeline->chosen_unit = 0;
    tl_fit_choose_first_view(scene.timeline);
    return scene;
}

static void test_first_view(void) {
    g_auto(Scene) ranks = new_crowd(64, 1);
    g_auto(Scene) nodes = new_crowd(10, 100);
    g_auto(Scene) too_many = new_crowd(500, 2);

    g_assert_cmpuint(ranks.timeline->rows->all->len, ==, 64);
    g_assert_cmpint(ranks.timeline->rows->height, <=, ranks.timeline->lanes.height);
    g_assert_cmpint(ranks.timeline->rows->height + 64, >, ranks.timeline->lanes.height);
    g_assert_cmpuint(nodes.timeline->rows->all->len, ==, 10);
    g_assert_cmpuint(too_many.timeline->rows->all->len, ==, 1500);
    g_assert_cmpint(too_many.timeline->unit, >,
                    tl_lettering_get_height(too_many.timeline->lettering));
}

static void test_legend_is_kept_by_name(void) {
    g_auto(Scene) first = scene_new("5 0 T 0 t\n8 0 S t \"a] \xff\"\n8 1 S t b\n");
    g_auto(Scene) second = scene_new("5 0 T 0 t\n8 0 S t b\n8 1 S t \"a] \xff\"\n");
    const guint32 odd = scene_value(&first, "a] \xff");
    const guint32 type = first.timeline->trace->values[odd].type;
    g_autoptr(TlLegend) legend = tl_legend_new(first.timeline->run, "/some.trace");

    tl_legend_set_value(legend, odd, (TlLook){0xff123456, TRUE, 50});
    tl_legend_set_type(legend, type, (TlLook){.height = 250});
    g_assert_true(tl_legend_save(legend, NULL));

    g_autoptr(TlLegend) again = tl_legend_new(second.timeline->run, "/some.trace");
    g_autoptr(TlLegend) other = tl_legend_new(second.timeline->run, "/other.trace");
    const guint32 moved = scene_value(&second, "a] \xff");
    g_assert_cmphex(tl_legend_get_value_colour(again, moved), ==, 0xff123456);
    g_assert_cmphex(tl_legend_get_pixel(again, moved), ==, TL_PIXEL_HIDDEN);
    g_assert_cmpint(tl_legend_get_value(again, moved).height, ==, 50);
    g_assert_cmpuint(tl_legend_count_hidden(again), ==, 1);
    g_assert_cmpuint(tl_legend_count_hidden(other), ==, 0);

    tl_legend_copy(second.timeline->legend, again);
    tl_timeline_follow_legend(second.timeline);
    g_assert_cmpint(second.timeline->rows->height, ==, 50);
    tl_legend_set_type(second.timeline->legend, type, (TlLook){.is_hidden = TRUE});
    assert_rows(&second, "t");
}

static void test_function_has_one_colour(void) {
    g_auto(Scene) scene = scene_new("5 0 T 0 t\n5 0 N 0 n\n5 0 W n w\n8 0 S t f\n8 0 X w f\n");
    TlRun *run = scene.timeline->run;
    TlLegend *legend = tl_legend_get_shared(run);
    const guint32 last = scene.timeline->trace->facts->n_values - 1;
    const TlFunctionId function = tl_run_get_function_of_value(run, last);

    g_assert_cmpuint(scene_value(&scene, "f"), !=, last);
    tl_legend_set_value_colour(legend, last, 0xff123456);
    g_assert_cmphex(tl_legend_get_pixel(legend, scene_value(&scene, "f")), ==, 0xff123456);
    g_assert_cmphex(tl_pixel_from_colour(tl_legend_get_function_colour(run, function)), ==,
                    0xff123456);
}

static void test_values_are_told_apart(void) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};
    g_autoptr(GString) text = g_string_new("%EventDef PajeDefineEntityValue 99\n% Name string\n"
                                           "% Type string\n% Color color\n%EndEventDef\n"
                                           "99 a S \"0 1 0\"\n99 b S \"0 1 0\"\n99 c S \"0 1 0\"\n"
                                           "5 0 T 0 t\n");

    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_printf(text, "8 %u S t %s\n", i, names[i]);

    g_auto(Scene) scene = scene_new(text->str);
    g_assert_cmphex(scene_colour(&scene, "a"), ==,
                    tl_pixel_from_colour(tl_palette_choose("a", 0x00ff00ff)));
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        for (guint j = 0; j < i; j++)
            g_assert_cmpfloat(
                tl_palette_get_distance(tl_pixel_to_colour(scene_colour(&scene, names[i])),
                                        tl_pixel_to_colour(scene_colour(&scene, names[j]))),
                >, 0.05);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rows/fold", test_fold);
    g_test_add_func("/rows/filter", test_filter);
    g_test_add_func("/rows/order-and-pins", test_order_and_pins);
    g_test_add_func("/rows/first-view", test_first_view);
    g_test_add_func("/rows/legend-is-kept-by-name", test_legend_is_kept_by_name);
    g_test_add_func("/rows/function-has-one-colour", test_function_has_one_colour);
    g_test_add_func("/rows/values-are-told-apart", test_values_are_told_apart);
    return scratch_run_tests();
}
