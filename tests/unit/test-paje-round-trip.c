/* Writes seeded traces, reads them and compares: as text, and through the Paje writer. */
#include "random-trace.h"
#include "scratch.h"
#include "tl-decimal.h"
#include "tl-formats.h"
#include "tl-item.h"
#include "tl-links.h"
#include "tl-paje-export.h"

#include <math.h>

static char *describe(const RandomThing *t) {
    return g_strdup_printf("%d c%u>%u @%u v%u %a %a %a", t->kind, t->container, t->to_container,
                           t->depth, t->value, t->start, t->end, t->number);
}

static int by_text(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static guint number_container(const TlTrace *trace, guint32 id) {
    return random_trace_number_of(trace, trace->containers[id].name);
}

static char *describe_item(const TlTrace *trace, TlItem item) {
    const TlItemFacts facts = tl_item_get_facts(trace, item);
    RandomThing thing = {item.kind, 0, item.depth, 0, facts.range.from, facts.range.to};

    if (item.kind == TL_KIND_LINK) {
        thing.container = number_container(trace, tl_links_get(trace, item.index)->from);
        thing.to_container = number_container(trace, tl_links_get(trace, item.index)->to);
    } else {
        thing.container = number_container(trace, facts.container);
    }
    if (item.kind == TL_KIND_VARIABLE)
        thing.number =
            tl_trace_get_steps(trace,
                               tl_trace_get_lane(trace, &trace->tracks[item.track], 0))[item.index]
                .value;
    else
        thing.value = random_trace_number_of(trace, trace->values[facts.value].name);
    return describe(&thing);
}

static void assert_holds(const TlTrace *trace, GPtrArray *expected) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);

    for (guint32 t = 0; t < trace->facts->n_tracks; t++) {
        const TlTrack *track = &trace->tracks[t];
        for (guint32 depth = 0; depth < track->n_lanes; depth++)
            for (guint32 i = 0; i < tl_trace_get_lane(trace, track, depth)->count; i++)
                g_ptr_array_add(found,
                                describe_item(trace, (TlItem){TRUE, tl_trace_get_kind(trace, track),
                                                              t, depth, i}));
    }
    for (guint64 i = 0; i < trace->facts->counts[TL_KIND_LINK]; i++)
        g_ptr_array_add(found, describe_item(trace, (TlItem){TRUE, TL_KIND_LINK, .index = i}));

    g_ptr_array_sort(found, by_text);
    g_ptr_array_sort(expected, by_text);
    for (guint i = 0; i < MIN(found->len, expected->len); i++)
        g_assert_cmpstr(found->pdata[i], ==, expected->pdata[i]);
    g_assert_cmpuint(found->len, ==, expected->len);
}

static gboolean is_within(double time, TlTimeRange range) {
    return range.from <= time && time <= range.to;
}

/* With `only` at G_MAXUINT, of all containers. */
static GPtrArray *describe_cut(const RandomTrace *trace, TlTimeRange range, guint only) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < trace->things->len; i++) {
        RandomThing thing = g_array_index(trace->things, RandomThing, i);
        const gboolean is_link = thing.kind == TL_KIND_LINK;

        if (only != G_MAXUINT &&
            (thing.container != only || (is_link && thing.to_container != only)))
            continue;
        if (is_link ? !is_within(thing.start, range) || !is_within(thing.end, range)
                    : thing.start > range.to || thing.end < range.from)
            continue;
        thing.start = MAX(thing.start, range.from);
        thing.end = MIN(thing.end, range.to);
        g_ptr_array_add(lines, describe(&thing));
    }
    return lines;
}

static void check_export(const RandomTrace *trace, TlTimeRange range, guint only) {
    g_autofree char *path = scratch_dup_path("cut.paje");
    const guint32 container = only + 1;
    const TlTraceCut cut = {range, &container, only != G_MAXUINT};
    g_autoptr(GPtrArray) expected = describe_cut(trace, range, only);
    g_autoptr(GError) error = NULL;
    guint64 n_cut_links;

    tl_paje_export(tl_run_get_trace(trace->run), &cut, path, &(TlMeter){0}, &n_cut_links, &error);
    g_assert_no_error(error);

    g_autoptr(TlRun) run = tl_formats_read(path, &(TlReading){.is_afresh = TRUE}, &error);
    g_assert_no_error(error);
    g_assert_null(tl_run_get_problems(run)[0]);
    assert_holds(tl_run_get_trace(run), expected);
}

static void test_round_trips(void) {
    const TlTimeRange all = {-INFINITY, INFINITY};

    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(RandomTrace) trace = {0};

        /* The first is long enough to be read in several blocks. */
        random_trace_init(
            &trace, random,
            (RandomShape){1 + seed % 5, 1 + seed, 1 + seed % 7, seed == 0 ? 20000 : 800});
        g_autoptr(GPtrArray) expected = describe_cut(&trace, all, G_MAXUINT);
        const double from = g_rand_double_range(random, 0, trace.end);

        assert_holds(tl_run_get_trace(trace.run), expected);
        check_export(&trace, all, G_MAXUINT);
        check_export(&trace, (TlTimeRange){from, g_rand_double_range(random, from, trace.end)},
                     seed % 2 == 0 ? G_MAXUINT : 0);
    }
}

static void test_every_cut_opens(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(RandomTrace) trace = {0};
    guint64 most = 0;

    random_trace_init(&trace, random, (RandomShape){2, 3, 3, 40});
    for (gsize length = 1; length <= trace.text->len; length += 3) {
        g_autoptr(TlRun) run = random_trace_read(trace.text->str, length);
        const guint64 count = tl_run_get_trace(run)->facts->counts[TL_KIND_STATE];

        g_assert_cmpuint(count, >=, most);
        most = count;
    }
    g_assert_cmpuint(most + 1, >=, tl_run_get_trace(trace.run)->facts->counts[TL_KIND_STATE]);
}

static void test_decimals(void) {
    static const char *const formats[] = {"%.17g", "%.6f", "%.9f", "%.13e",
                                          "%.18e", "%.0f", "%.25f"};
    static const char *const wrong[] = {"",      "-",   ".",   "1e",  "1e+",
                                        "1.2.3", "1,5", "nan", "inf", "1e999"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint i = 0; i < 100000; i++) {
        const double number =
            g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -12, 20));
        g_autofree char *text = g_strdup_printf(formats[i % G_N_ELEMENTS(formats)], number);
        g_assert_cmpfloat(tl_decimal_parse(text, strlen(text), 0), ==, g_ascii_strtod(text, NULL));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_true(isnan(tl_decimal_parse(wrong[i], strlen(wrong[i]), 0)));
    g_assert_cmpfloat(tl_decimal_parse("1700000000.000000001", 20, 1.7e9), ==, 1e-9);
    g_assert_cmpfloat(tl_decimal_parse("1700000000000000001", 19, 1.7e18), ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paje/round-trips", test_round_trips);
    g_test_add_func("/paje/every-cut-opens", test_every_cut_opens);
    g_test_add_func("/paje/decimals", test_decimals);
    return scratch_run_tests();
}
