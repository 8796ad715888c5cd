#include "scratch.h"
#include "timeline-scene.h"
#include "tl-details.h"
#include "tl-search.h"
#include "tl-walk.h"

/* Rows: the states, events and variable of a, and the states of b. */
static const char pair[] = "5 0 T 0 a\n5 0 T 0 b\n"
                           "6 0 S a outer\n6 200 S a inner\n7 400 S a\n6 500 S a \"<i>\xff\"\n"
                           "7 600 S a\n7 1000 S a\n9 100 E a mark\n10 300 V a 7\n10 700 V a 2\n"
                           "8 0 S b first\n8 450 S b instant\n8 450 S b second\n"
                           "11 800 L 0 message a k\n12 900 L 0 message b k\n";

static void assert_item(const Scene *scene, TlItem item, const char *expected) {
    g_autofree char *name = item.is_set ? tl_details_dup_name(scene->timeline->trace, item) : NULL;
    g_assert_cmpstr(name, ==, expected);
}

static TlItem pick(const Scene *scene, guint32 row, double time, int down) {
    return tl_timeline_pick(scene->timeline, scene_point(scene, row, time, down)).item;
}

static void test_pick(void) {
    g_auto(Scene) scene = scene_new(pair);

    scene_paint(&scene, 0, 1000);
    assert_item(&scene, pick(&scene, 0, 300, 5), "outer");
    assert_item(&scene, pick(&scene, 0, 300, 25), "inner");
    assert_item(&scene, pick(&scene, 0, 450, 25), NULL);
    assert_item(&scene, pick(&scene, 0, 550, 25), "<i>\ufffd");
    assert_item(&scene, pick(&scene, 1, 102, 5), "mark");
    assert_item(&scene, pick(&scene, 2, 200, 5), NULL);
    assert_item(&scene, pick(&scene, 3, 452, 15), "instant");
    assert_item(&scene, pick(&scene, 3, 452, 5), "second");
    assert_item(&scene, pick(&scene, 3, 899, 9), "message");
    assert_item(&scene, pick(&scene, 3, -50, 9), "b");

    g_autofree char *step =
        tl_details_describe_point(scene.timeline, scene_point(&scene, 2, 500, 5));
    g_assert_cmpstr(step, ==, "V = 7\na\n400 s, from 300 s to 700 s");

    const TlBox box = tl_timeline_locate(scene.timeline, pick(&scene, 0, 300, 25));
    g_assert_true(tl_box_holds(box, scene_point(&scene, 0, 201, 20)));
    g_assert_false(tl_box_holds(box, scene_point(&scene, 0, 402, 20)));

    scene.timeline->rows->is_compact = TRUE;
    tl_timeline_rearrange(scene.timeline);
    assert_item(&scene, pick(&scene, 0, 300, 5), "inner");
    assert_item(&scene, pick(&scene, 0, 450, 5), "outer");
}

static void test_walk(void) {
    g_auto(Scene) scene = scene_new(pair);
    TlTimeline *timeline = scene.timeline;
    static const char *const downwards[] = {"outer", "<i>\ufffd", "mark", "V", "second", "second"};
    TlItem item = {0};

    for (gsize i = 0; i < G_N_ELEMENTS(downwards); i++) {
        item = tl_walk_across(timeline, item, 1);
        assert_item(&scene, item, downwards[i]);
    }
    assert_item(&scene, tl_walk_along(timeline, item, 1), "second");
    assert_item(&scene, tl_walk_along(timeline, item, -1), "instant");

    const TlItem mark = pick(&scene, 1, 100, 5);
    timeline->tree->nodes[scene_container(&scene, "a")].is_folded = TRUE;
    tl_timeline_rearrange(timeline);
    tl_timeline_show(timeline, tl_walk_reveal(timeline, mark, (TlTimeRange){500, 510}));
    g_assert_cmpfloat(timeline->range.from, ==, 95);
    g_assert_cmpint(tl_timeline_locate(timeline, mark).width, ==, 1);
}

/* Next goes through every match once, in the order of time, and previous goes back. */
static void check_search(const Scene *scene, const RandomTrace *random) {
    const TlTimeline *timeline = scene->timeline;
    g_autoptr(GBytes) values = tl_search_match_text(timeline->legend, "V3");
    g_autoptr(TlSearch) search = tl_search_new(timeline->run, timeline->rows, values);
    const TlItem first = tl_search_step(search, (TlItem){0}, timeline->bounds.from, 1);
    TlItem item = first;
    guint count = 0;

    for (guint i = 0; i < random->things->len; i++) {
        const RandomThing *thing = &g_array_index(random->things, RandomThing, i);
        count += thing->kind != TL_KIND_VARIABLE && thing->value == 3;
    }
    g_assert_cmpuint(tl_search_count(timeline->trace, values), ==, count);
    for (guint i = 1; i <= count; i++) {
        const TlItem next = tl_search_step(search, item, 0, 1);

        assert_item(scene, next, "v3");
        g_assert_cmpint(tl_item_equal(next, first), ==, i == count);
        g_assert_true(i == count || tl_item_get_facts(timeline->trace, item).range.from <=
                                        tl_item_get_facts(timeline->trace, next).range.from);
        g_assert_true(tl_item_equal(tl_search_step(search, next, 0, -1), item));
        item = next;
    }
}

static void test_search(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (guint round = 0; round < 5; round++) {
        g_auto(RandomTrace) trace;
        random_trace_init(&trace, random, (RandomShape){round + 1, 8, 4, 1500});

        g_auto(Scene) scene = scene_new_for_run(trace.run);
        check_search(&scene, &trace);
    }
}

static void test_search_keeps_to_the_filter(void) {
    g_auto(Scene) scene = scene_new(pair);
    const TlTimeline *timeline = scene.timeline;
    g_autoptr(GBytes) values = tl_search_match_text(timeline->legend, "inner");

    tl_tree_filter(timeline->tree, "b");
    tl_timeline_rearrange(scene.timeline);

    g_autoptr(TlSearch) search = tl_search_new(timeline->run, timeline->rows, values);
    assert_item(&scene, tl_search_step(search, (TlItem){0}, 0, 1), NULL);
}

static void shake(TlTimeline *timeline, GRand *random) {
    const guint32 id = g_rand_int_range(random, 1, (int)timeline->trace->facts->n_containers);
    const double length = (timeline->bounds.to - timeline->bounds.from) *
                          pow(10, g_rand_double_range(random, -14, 1));
    const double from = g_rand_double_range(random, timeline->bounds.from, timeline->bounds.to);

    timeline->tree->nodes[id].is_folded = g_rand_boolean(random);
    tl_tree_set_pinned(timeline->tree, id, g_rand_int_range(random, 0, 4) == 0);
    timeline->rows->is_compact = g_rand_boolean(random);
    timeline->chosen_unit = g_rand_int_range(random, 0, 30);
    timeline->chosen_names_width = g_rand_int_range(random, 0, 400);
    timeline->scroll = g_rand_int_range(random, 0, 500);
    timeline->width = g_rand_int_range(random, 100, 500);
    timeline->height = g_rand_int_range(random, 60, 300);
    tl_timeline_rearrange(timeline);
    tl_timeline_show(timeline, (TlTimeRange){from, from + length});
}

/* In any arrangement every pixel is painted, and what is picked lies under the point. */
static void test_any_arrangement(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_auto(RandomTrace) trace;

    random_trace_init(&trace, random, (RandomShape){6, 12, 5, 6000});

    g_autoptr(TlTimeline) timeline = tl_timeline_new_for_export(trace.run);
    for (int round = 0; round < 120; round++) {
        shake(timeline, random);

        const int size = timeline->width * timeline->height;
        g_autofree TlPixel *pixels = g_new0(TlPixel, size);
        cairo_surface_t *image = cairo_image_surface_create_for_data(
            (guchar *)pixels, CAIRO_FORMAT_RGB24, timeline->width, timeline->height,
            timeline->width * (int)sizeof *pixels);
        timeline->grain = g_rand_int_range(random, 1, 9);
        if (round % 2 == 0)
            tl_timeline_paint(timeline, image, NULL);
        else
            tl_timeline_sketch(timeline, image);
        cairo_surface_destroy(image);
        for (int i = 0; i < size; i++)
            g_assert_cmphex(pixels[i], >=, 0xff000000);

        for (int i = 0; i < 20; i++) {
            const TlPoint point = {g_rand_double_range(random, 0, timeline->width),
                                   g_rand_double_range(random, 0, timeline->height)};
            const TlItem item = tl_timeline_pick(timeline, point).item;
            g_autofree char *text = tl_details_describe_point(timeline, point);
            const TlBox box = tl_timeline_locate(timeline, item);

            g_assert_cmpint(text != NULL, ==, item.is_set);
            if (item.is_set && item.kind == TL_KIND_STATE && box.width > 0)
                g_assert_true(tl_box_holds(
                    (TlBox){box.x - 6, box.y, box.width + 12, box.height + 10}, point));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/items/pick", test_pick);
    g_test_add_func("/items/walk", test_walk);
    g_test_add_func("/items/search", test_search);
    g_test_add_func("/items/search-keeps-to-the-filter", test_search_keeps_to_the_filter);
    g_test_add_func("/items/any-arrangement", test_any_arrangement);
    return scratch_run_tests();
}
