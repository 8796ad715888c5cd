/* Ranges and items on the bus. */
#include "small-trace.h"
#include "tl-bus.h"

static const TlItem call_in_a = {TRUE, TL_KIND_STATE, .track = 0, .depth = 1};
static const TlItem message = {TRUE, TL_KIND_LINK};

static TlSelection *select_trace(void) {
    g_autoptr(TlRun) run = small_trace_read("push 0 S a work\n"
                                            "push 0 S b work\n"
                                            "call 2 S a wait /p/solver.c 12\n"
                                            "start 2 L 0 data b k 8\n"
                                            "end 3 L 0 data a k\n"
                                            "pop 4 S a\n"
                                            "pop 4 S b\n"
                                            "pop 10 S a\n");
    g_autoptr(TlSelection) nothing = tl_selection_new();
    return tl_selection_with_run(nothing, run);
}

static void test_a_range_limits_the_costs(void) {
    g_autoptr(TlSelection) all = select_trace();
    g_autoptr(TlSelection) range = tl_selection_with_range(all, (TlTimeRange){3, 6});
    g_autoptr(TlSelection) of_b = tl_selection_with_locations(range, (TlLocationRange){1, 1});
    g_autoptr(TlSelection) back = tl_selection_with_range(of_b, (TlTimeRange){0});

    g_assert_cmpfloat(all->costs->total, ==, 14);
    g_assert_cmpuint(tl_selection_diff(all, range), ==, TL_SELECTED_RANGE);
    g_assert_cmpfloat(range->costs->total, ==, 4);
    g_assert_cmpfloat(of_b->costs->total, ==, 1);
    g_assert_false(tl_selection_has_range(back));
    g_assert_cmpfloat(back->costs->total, ==, 4);
}

static void test_a_range_keeps_the_metric(void) {
    g_autoptr(TlSelection) all = select_trace();
    g_autoptr(TlSelection) calls =
        tl_selection_with_metric(all, tl_profile_find_metric(all->costs->profile, TL_METRIC_CALLS));
    g_autoptr(TlSelection) range = tl_selection_with_range(calls, (TlTimeRange){-1, 1});

    g_assert_cmpstr(range->costs->metric->id, ==, TL_METRIC_CALLS);
    g_assert_cmpfloat(range->costs->total, ==, 2);
}

static void test_the_history_keeps_a_ranges_costs(void) {
    g_autoptr(TlBus) bus = tl_bus_new();

    tl_bus_publish(bus, select_trace());
    tl_bus_publish(bus, tl_selection_with_range(tl_bus_get_selection(bus), (TlTimeRange){3, 6}));
    tl_bus_publish(bus, tl_selection_with_range(tl_bus_get_selection(bus), (TlTimeRange){8, 9}));
    tl_bus_go_back(bus);
    g_assert_cmpfloat(tl_bus_get_selection(bus)->range.to, ==, 6);
    g_assert_cmpfloat(tl_bus_get_selection(bus)->costs->total, ==, 4);
}

static void test_an_item_brings_its_own_source(void) {
    g_autoptr(TlSelection) all = select_trace();
    g_autoptr(TlSelection) state = tl_selection_with_item(all, call_in_a);
    g_autoptr(TlSelection) link = tl_selection_with_item(state, message);
    g_autoptr(TlSelection) function = tl_selection_with_function(state, all->function);

    g_assert_cmpstr(tl_selection_get_function(state)->name, ==, "wait");
    g_assert_cmpstr(state->file, ==, "/p/solver.c");
    g_assert_cmpuint(state->line, ==, 12);
    g_assert_cmpuint(tl_selection_diff(state, link), ==, TL_SELECTED_ITEM | TL_SELECTED_SOURCE);
    g_assert_null(link->file);
    g_assert_false(function->item.is_set);
}

static void test_a_pinned_tool_passes_on_its_item_alone(void) {
    g_autoptr(TlSelection) all = select_trace();
    g_autoptr(TlSelection) rerun = select_trace();
    g_autoptr(TlSelection) range = tl_selection_with_range(all, (TlTimeRange){3, 6});
    g_autoptr(TlSelection) pinned = tl_selection_with_item(range, call_in_a);
    g_autoptr(TlSelection) passed = tl_selection_with_subject_of(all, pinned);
    g_autoptr(TlSelection) foreign = tl_selection_with_subject_of(rerun, pinned);

    g_assert_true(tl_item_equal(passed->item, call_in_a));
    g_assert_false(tl_selection_has_range(passed));
    g_assert_false(foreign->item.is_set);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bus/range/costs", test_a_range_limits_the_costs);
    g_test_add_func("/bus/range/metric", test_a_range_keeps_the_metric);
    g_test_add_func("/bus/range/history", test_the_history_keeps_a_ranges_costs);
    g_test_add_func("/bus/item/source", test_an_item_brings_its_own_source);
    g_test_add_func("/bus/item/pinned", test_a_pinned_tool_passes_on_its_item_alone);
    return g_test_run();
}
