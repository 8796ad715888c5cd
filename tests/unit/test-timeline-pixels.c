#include "scratch.h"
#include "timeline-scene.h"
#include "tl-ruler.h"
#include "tl-search.h"

enum {
    TOP = 1,
    FOOT = 18
};

/* 1000 s in which each 20 ms are 70% "most" and 30% "rest". At 500 s, 0.3 s are one
 * "odd" state; at 800 s there is a "blip" of no length. */
static Scene new_busy_scene(void) {
    g_autoptr(GString) text = g_string_new("5 0 T 0 t\n");

    for (int tick = 0; tick < 1000000; tick += 20) {
        if (tick == 500400) {
            g_string_append(text, "8 500400e-3 S t odd\n");
            tick += 300;
        }
        if (tick == 800500)
            g_string_append(text, "8 800500e-3 S t blip\n");
        g_string_append_printf(text, "8 %de-3 S t most\n8 %de-3 S t rest\n", tick, tick + 14);
    }
    g_string_append(text, "8 1000 S t most\n");
    return scene_new(text->str);
}

static void test_crowded_columns(void) {
    g_auto(Scene) scene = new_busy_scene();

    scene_paint(&scene, 0, 1000);
    for (int column = 0; column < 1000; column += 7) {
        if (abs(column - 500) < 6)
            continue;
        g_assert_cmphex(scene_pixel(&scene, 0, column + 0.5, TOP), ==,
                        scene_colour(&scene, "most"));
        g_assert_cmphex(scene_pixel(&scene, 0, column + 0.5, FOOT), ==,
                        scene_colour(&scene, "rest"));
    }

    /* The long state is third in its column, and still shows. */
    g_assert_cmphex(scene_pixel(&scene, 0, 500.5, 7), ==, scene_colour(&scene, "odd"));
    g_assert_cmphex(scene_pixel(&scene, 0, 500.5, 10), ==, scene_colour(&scene, "most"));

    const TlItem item = tl_timeline_pick(scene.timeline, scene_point(&scene, 0, 500.5, TOP)).item;
    g_assert_cmpuint(tl_item_get_facts(scene.timeline->trace, item).value, ==,
                     scene_value(&scene, "odd"));

    g_autoptr(GBytes) blip = tl_search_match_text(scene.timeline->legend, "blip");
    tl_timeline_set_highlight(scene.timeline, blip);
    scene_paint(&scene, 0, 1000);
    g_assert_cmphex(scene_pixel(&scene, 0, 800.5, FOOT), ==, scene_colour(&scene, "blip"));
    g_assert_cmphex(scene_pixel(&scene, 0, 802.5, FOOT), !=, scene_colour(&scene, "blip"));
    g_assert_cmphex(scene_pixel(&scene, 0, 802.5, TOP), !=, scene_colour(&scene, "most"));
}

static void test_ticks_gaps_and_plots(void) {
    g_auto(Scene) scene = scene_new("5 0 T 0 t\n6 0 S t a\n7 300.5 S t\n6 300.5 S t none\n"
                                    "7 300.5 S t\n6 300.5 S t b\n7 600 S t\n6 700.5 S t none\n"
                                    "7 700.5 S t\n9 250.5 E t mark\n10 0 V t 2\n10 400.2 V t 8\n"
                                    "10 400.4 V t 2\n10 1000 V t 0\n");
    const TlPixel paper = scene.timeline->theme.background;

    scene_paint(&scene, 0, 1000);
    g_assert_cmphex(scene_pixel(&scene, 0, 250.5, TOP), ==, scene_colour(&scene, "a"));
    g_assert_cmphex(scene_pixel(&scene, 0, 300.5, FOOT), ==, scene_colour(&scene, "none"));
    g_assert_cmphex(scene_pixel(&scene, 0, 700.5, FOOT), ==, scene_colour(&scene, "none"));
    g_assert_cmphex(scene_pixel(&scene, 0, 650.5, FOOT), ==, paper);
    g_assert_cmphex(scene_pixel(&scene, 1, 250.5, 12), ==, scene_colour(&scene, "mark"));

    /* A spike that is thinner than a column reaches the top. */
    g_assert_cmphex(scene_pixel(&scene, 2, 400.5, 0), !=, paper);
    g_assert_cmphex(scene_pixel(&scene, 2, 398.5, 25), ==, paper);
    g_assert_cmphex(scene_pixel(&scene, 2, 398.5, 35), !=, paper);

    tl_legend_set_value(scene.timeline->legend, scene_value(&scene, "a"), (TlLook){0, TRUE});
    scene_paint(&scene, 0, 1000);
    g_assert_cmphex(scene_pixel(&scene, 0, 250.5, TOP), ==, paper);
}

static void test_summary(void) {
    g_autoptr(GString) text = g_string_new("5 0 N 0 n\n");

    for (int w = 0; w < 40; w++)
        g_string_append_printf(text, "5 0 W n w%d\n6 0 X w%d %s\n7 %d X w%d\n", w, w,
                               w < 30 ? "many" : "few", w < 30 ? 1000 : 500, w);

    g_auto(Scene) scene = scene_new(text->str);

    tl_tree_fold_from(scene.timeline->tree, 1);
    tl_timeline_rearrange(scene.timeline);
    scene_paint(&scene, 0, 1000);

    /* Of the 38 pixels, three quarters make 28.5. */
    g_assert_cmphex(scene_pixel(&scene, 0, 250, 10), ==, scene_colour(&scene, "many"));
    g_assert_cmphex(scene_pixel(&scene, 0, 250, 8), ==, scene_colour(&scene, "few"));
    g_assert_cmphex(scene_pixel(&scene, 0, 750, 8), ==, scene.timeline->theme.background);

    tl_timeline_filter(scene.timeline, "w35, w36");
    tl_tree_fold_from(scene.timeline->tree, 1);
    tl_timeline_rearrange(scene.timeline);
    scene_paint(&scene, 0, 1000);
    g_assert_cmphex(scene_pixel(&scene, 0, 250, 30), ==, scene_colour(&scene, "few"));
    g_assert_cmphex(scene_pixel(&scene, 0, 750, 30), ==, scene.timeline->theme.background);
}

static void test_thin_value(void) {
    g_auto(Scene) scene = scene_new("5 0 T 0 t\n8 0 S t thin\n8 500 S t whole\n8 1000 S t whole\n");

    tl_legend_set_value(scene.timeline->legend, scene_value(&scene, "thin"),
                        (TlLook){.height = 25});
    scene_paint(&scene, 0, 1000);
    g_assert_cmphex(scene_pixel(&scene, 0, 250.5, 14), ==, scene.timeline->theme.background);
    g_assert_cmphex(scene_pixel(&scene, 0, 250.5, 15), ==, scene_colour(&scene, "thin"));
    g_assert_cmphex(scene_pixel(&scene, 0, 750.5, TOP), ==, scene_colour(&scene, "whole"));
}

static void test_sketch_is_refined_until_exact(void) {
    g_auto(Scene) scene = new_busy_scene();
    g_auto(Scene) exact = scene_new_for_run(scene.timeline->run);

    scene_paint(&exact, 0, 1000);
    tl_timeline_show(scene.timeline, exact.timeline->range);
    scene.timeline->grain = 8;
    g_assert_false(tl_timeline_sketch(scene.timeline, scene.image));
    g_assert_cmphex(scene_pixel(&scene, 0, 999.5, TOP), ==, scene_colour(&scene, "most"));
    g_assert_cmphex(scene_pixel(&scene, 0, 999.5, FOOT), ==, scene_colour(&scene, "rest"));
    g_assert_cmphex(scene_pixel(&scene, 0, 500.5, 7), ==, scene_colour(&scene, "odd"));

    while (tl_timeline_refine(scene.timeline, scene.image) != TL_REFINED_EXACT)
        continue;

    const int size = cairo_image_surface_get_stride(exact.image) * exact.timeline->height;
    g_assert_cmpmem(cairo_image_surface_get_data(scene.image), size,
                    cairo_image_surface_get_data(exact.image), size);
}

static void test_arrows_thin_out(void) {
    g_autoptr(GString) text = g_string_new("5 0 N 0 n\n5 0 N 0 m\n5 0 W n a\n5 0 W n b\n5 0 W m c\n"
                                           "8 0 X a run\n8 0 X b run\n8 0 X c run\n");

    for (int i = 0; i <= 5000; i++) {
        const int time = i < 5000 ? i : 9000;
        g_string_append_printf(text, "11 %d M 0 data a %d\n12 %d M 0 data %s %d\n", time, i,
                               time + 1, i % 2 == 0 ? "c" : "b", i);
    }
    g_string_append(text, "8 10000 X a run\n");

    g_auto(Scene) scene = scene_new(text->str);
    const GArray *arrows = scene.timeline->arrows;
    scene_paint(&scene, 0, 10000);
    g_assert_true(scene.timeline->are_arrows_thinned);
    g_assert_cmpuint(arrows->len, <, 100);
    g_assert_cmpuint(g_array_index(arrows, TlArrow, arrows->len - 1).link, ==, 5000);

    scene_paint(&scene, 100.5, 109.5);
    g_assert_false(scene.timeline->are_arrows_thinned);
    g_assert_cmpuint(arrows->len, ==, 10);

    /* Those inside the folded node go, and the others start at it. */
    tl_tree_fold_from(scene.timeline->tree, 1);
    tl_timeline_rearrange(scene.timeline);
    scene_paint(&scene, 100.5, 109.5);
    g_assert_cmpuint(arrows->len, ==, 5);
    g_assert_cmpuint(tl_timeline_find_row(scene.timeline, g_array_index(arrows, TlArrow, 1).from.y),
                     ==, 0);
}

static void test_lone_links_among_very_many(void) {
    g_autoptr(GString) text = g_string_new("5 0 N 0 n\n");
    guint n_lone = 0;

    for (int w = 0; w < 16; w++)
        g_string_append_printf(text, "5 0 W n w%d\n8 0 X w%d run\n", w, w);
    for (int i = 0; i < 60000; i++)
        g_string_append_printf(text, "11 %d M 0 data w%d %d\n12 %d M 0 data w1 %d\n", i,
                               i % 20000 == 10007 ? 15 : 0, i, i + 1, i);

    g_auto(Scene) scene = scene_new(text->str);
    const GArray *arrows = scene.timeline->arrows;
    g_assert_false(tl_timeline_sketch(scene.timeline, scene.image));
    scene_paint(&scene, 0, 60000);
    for (guint i = 0; i < arrows->len; i++)
        n_lone += g_array_index(arrows, TlArrow, i).link % 20000 == 10007;
    g_assert_cmpuint(n_lone, ==, 3);
}

static void assert_ruler(const Scene *scene, TlTimeRange range, const char *base,
                         const char *label) {
    const TlRuler ruler = tl_ruler_new(scene->timeline->trace, range, 10);
    g_autofree char *second = tl_ruler_dup_label(&ruler, 1);
    g_autofree char *moment =
        tl_ruler_dup_moment(&ruler, scene->timeline->trace, ruler.first + ruler.step, ruler.step);

    g_assert_true(*base != '\0' || g_str_equal(moment, label));
    g_assert_cmpstr(ruler.base, ==, base);
    g_assert_cmpstr(second, ==, label);
    g_assert_cmpfloat(ruler.first, <, range.from + ruler.step);
}

static void test_nanoseconds_in_a_day(void) {
    g_auto(Scene) day = scene_new("5 0 T 0 t\n8 0 S t long\n8 86000.00000002 S t short\n"
                                  "8 86000.00000003 S t long\n8 86400 S t long\n");
    g_auto(Scene) date =
        scene_new("5 0 T 0 t\n8 1700000000.25 S t a\n8 1700000002.000000040 S t b\n");

    scene_paint(&day, 86000, 86000.00000005);
    g_assert_cmphex(scene_pixel(&day, 0, 86000.000000029, TOP), ==, scene_colour(&day, "short"));
    g_assert_cmphex(scene_pixel(&day, 0, 86000.000000019, TOP), ==, scene_colour(&day, "long"));
    assert_ruler(&day, (TlTimeRange){0, 0.09}, "", "10 ms");
    assert_ruler(&day, (TlTimeRange){86000.000002001, 86000.000002049}, "86000.000\u202f002 s",
                 "+10 ns");
    assert_ruler(&date, (TlTimeRange){1.500000001, 1.500000049}, "1700000001.500\u202f000 s",
                 "+10 ns");
}

/* At any zoom, a lane's highlight is where the lit states are, to within a column. */
static void check_highlight(const Scene *scene, const RandomTrace *random, guint lit) {
    const TlTimeline *timeline = scene->timeline;
    const TlTimeRange range = timeline->range;
    const double width = (range.to - range.from) / 1000;
    g_autofree char *name = g_strdup_printf("v%u", lit);
    guint8 is_there[1002] = {0};
    guint8 is_lit[1002] = {0};

    for (guint i = 0; i < random->things->len; i++) {
        const RandomThing *thing = &g_array_index(random->things, RandomThing, i);
        const double from = (thing->start - range.from) / width + 1;
        const double to = (thing->end - range.from) / width + 1;
        if (thing->kind == TL_KIND_STATE && thing->value == lit && to >= 0)
            for (int x = (int)CLAMP(from, 0, 1002); x < 1002 && x <= to; x++)
                is_there[x] = TRUE;
    }
    for (int x = 0; x < 1000; x++)
        is_lit[x + 1] = scene_pixel(scene, 0, range.from + (x + 0.5) * width, FOOT) ==
                        scene_colour(scene, name);
    for (int x = 2; x < 1000; x++) {
        g_assert_true(!is_there[x] || is_lit[x - 1] || is_lit[x] || is_lit[x + 1]);
        g_assert_true(!is_lit[x] || is_there[x - 1] || is_there[x] || is_there[x + 1]);
    }
}

static void test_highlight_is_wherever_it_runs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (guint round = 0; round < 6; round++) {
        g_auto(RandomTrace) trace;
        random_trace_init(&trace, random, (RandomShape){1, 40, round % 3 * 3 + 1, 20000});

        g_auto(Scene) scene = scene_new_for_run(trace.run);
        g_autoptr(GBytes) values = tl_search_match_text(scene.timeline->legend, "v17");
        const TlTrace *facts = scene.timeline->trace;
        for (guint32 t = 0; t < facts->facts->n_types; t++)
            scene.timeline->legend->types[t].is_hidden = facts->types[t].kind > TL_KIND_STATE;
        scene.timeline->rows->is_compact = TRUE;
        tl_timeline_follow_legend(scene.timeline);
        tl_timeline_set_highlight(scene.timeline, values);
        for (int zoom = 1; zoom < 1000; zoom *= 3) {
            const double from = g_rand_double_range(random, 0, trace.end - trace.end / zoom);
            scene_paint(&scene, from, from + trace.end / zoom);
            check_highlight(&scene, &trace, 17);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pixels/crowded-columns", test_crowded_columns);
    g_test_add_func("/pixels/ticks-gaps-and-plots", test_ticks_gaps_and_plots);
    g_test_add_func("/pixels/summary", test_summary);
    g_test_add_func("/pixels/sketch-is-refined-until-exact", test_sketch_is_refined_until_exact);
    g_test_add_func("/pixels/arrows-thin-out", test_arrows_thin_out);
    g_test_add_func("/pixels/lone-links-among-very-many", test_lone_links_among_very_many);
    g_test_add_func("/pixels/thin-value", test_thin_value);
    g_test_add_func("/pixels/nanoseconds-in-a-day", test_nanoseconds_in_a_day);
    g_test_add_func("/pixels/highlight-is-wherever-it-runs", test_highlight_is_wherever_it_runs);
    return scratch_run_tests();
}
