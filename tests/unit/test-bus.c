#include "synthetic-run.h"
#include "tl-bus.h"
#include "tl-profile-builder.h"

static TlSelection *select_run(TlRun *run) {
    g_autoptr(TlSelection) nothing = tl_selection_new();
    return tl_selection_with_run(nothing, run);
}

static TlSelection *select_synthetic(guint32 n_functions) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){1, n_functions, 1, 2});
    return select_run(run);
}

enum {
    MAIN,
    WORK,
    COPY
};

/* main calls work on line 3, which spends most of the run in a library's copy on line 12. */
static TlSelection *select_library_run(const char *path) {
    static const TlFunction functions[] = {
        {"main", "main", "/p/main.c", 1},
        {"work", "work", "/p/work.c", 10},
        {"copy", "copy", .module = "/lib/libc.so", .is_system = TRUE}};
    g_autoptr(TlRun) run = tl_run_new("test", path);
    g_autoptr(TlProfileBuilder) builder = tl_profile_builder_new();
    TlSymbols *symbols = tl_run_get_symbols(run);
    const TlLineId calls[] = {TL_NO_ID, tl_symbols_add_line(symbols, "/p/main.c", 3),
                              tl_symbols_add_line(symbols, "/p/work.c", 12)};
    TlNodeId node = TL_ROOT_NODE;

    tl_profile_builder_add_metric(builder, TL_METRIC_WALL, "", TL_UNIT_SECONDS, TL_ACCURACY_EXACT);
    for (TlFunctionId f = MAIN; f <= COPY; f++) {
        tl_symbols_add_function(symbols, &functions[f]);
        node = tl_profile_builder_enter(builder, node, f, calls[f], 0);
        tl_profile_builder_add(builder, 0, (TlCell){node, TL_NO_ID}, 0, 1 + f);
    }
    tl_run_add_location(run, &(TlLocation){.rank = -1});
    tl_run_take_profile(run, tl_profile_builder_finish(builder, 1));
    return select_run(run);
}

static void publish_function(TlBus *bus, TlFunctionId function) {
    tl_bus_publish(bus, tl_selection_with_function(tl_bus_get_selection(bus), function));
}

static void test_a_new_run_selects_the_users_hot_spot(void) {
    g_autoptr(TlSelection) selection = select_library_run(NULL);

    g_assert_cmpuint(selection->function, ==, WORK);
    g_assert_cmpstr(selection->file, ==, "/p/work.c");
    g_assert_cmpuint(selection->line, ==, 10);
}

static void test_a_library_function_shows_its_caller(void) {
    g_autoptr(TlSelection) first = select_library_run(NULL);
    g_autoptr(TlSelection) selection = tl_selection_with_function(first, COPY);

    g_assert_cmpstr(selection->file, ==, "/p/work.c");
    g_assert_cmpuint(selection->line, ==, 12);
    g_assert_cmpuint(first->function, ==, WORK);
}

static void test_another_run_keeps_function_and_metric(void) {
    g_autoptr(TlSelection) first = select_synthetic(30);
    g_autoptr(TlSelection) function = tl_selection_with_function(first, 17);
    g_autoptr(TlSelection) cpu = tl_selection_with_metric(
        function, tl_profile_find_metric(first->costs->profile, TL_METRIC_CPU));
    g_autoptr(TlSelection) thread = tl_selection_with_locations(cpu, (TlLocationRange){1, 1});
    g_autoptr(TlSelection) larger = select_synthetic(40);
    g_autoptr(TlSelection) smaller = select_synthetic(10);
    g_autoptr(TlSelection) kept = tl_selection_with_run(thread, larger->run);
    g_autoptr(TlSelection) lost = tl_selection_with_run(thread, smaller->run);

    g_assert_cmpstr(tl_selection_get_function(kept)->key, ==, tl_selection_get_function(cpu)->key);
    g_assert_cmpstr(kept->costs->metric->id, ==, TL_METRIC_CPU);
    g_assert_cmpuint(kept->costs->locations.count, ==, 2);
    g_assert_cmpuint(lost->function, ==, tl_flat_find_hot_spot(lost->flat));

    g_assert_cmpuint(tl_selection_diff(function, cpu), ==, TL_SELECTED_METRIC);
    g_assert_cmpuint(tl_selection_diff(cpu, thread), ==, TL_SELECTED_LOCATIONS);
    g_assert_cmpuint(tl_selection_diff(thread, kept), ==, TL_SELECTED_ALL & ~TL_SELECTED_SOURCE);
}

/* This is what a pinned tool passes on. */
static void test_a_subject_crosses_runs_alone(void) {
    g_autoptr(TlSelection) pinned = select_synthetic(40);
    g_autoptr(TlSelection) current = select_synthetic(30);
    g_autoptr(TlSelection) shared = tl_selection_with_function(pinned, 25);
    g_autoptr(TlSelection) only_pinned = tl_selection_with_function(pinned, 35);
    g_autoptr(TlSelection) found = tl_selection_with_subject_of(current, shared);
    g_autoptr(TlSelection) missing = tl_selection_with_subject_of(current, only_pinned);

    g_assert_true(found->run == current->run && found->costs == current->costs);
    g_assert_cmpstr(tl_selection_get_function(found)->key, ==,
                    tl_selection_get_function(shared)->key);
    g_assert_cmpuint(missing->function, ==, TL_NO_ID);
    g_assert_cmpstr(missing->file, ==, only_pinned->file);
}

static void note_parts(TlBus *bus, TlSelectedParts parts, TlSelectedParts *seen) {
    *seen |= parts;
}

static void count(TlBus *bus, guint *n_times) {
    (*n_times)++;
}

static void test_a_repeat_is_no_change(void) {
    g_autoptr(TlBus) bus = tl_bus_new();
    TlSelectedParts seen = 0;
    guint n_repeats = 0;

    tl_bus_publish(bus, select_library_run(NULL));
    g_signal_connect(bus, "changed", G_CALLBACK(note_parts), &seen);
    g_signal_connect(bus, "repeated", G_CALLBACK(count), &n_repeats);
    publish_function(bus, WORK);
    g_assert_cmpuint(seen, ==, 0);
    g_assert_cmpuint(n_repeats, ==, 1);
    g_assert_false(tl_bus_can_go_back(bus));

    publish_function(bus, MAIN);
    g_assert_cmpuint(seen, ==, TL_SELECTED_FUNCTION | TL_SELECTED_SOURCE | TL_SELECTED_SYMBOL);
    g_assert_cmpuint(n_repeats, ==, 1);
}

static void test_history_acts_like_a_browsers(void) {
    enum {
        N_STEPS = 150
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(TlBus) bus = tl_bus_new();
    TlFunctionId visited[N_STEPS + 1];
    guint at = 0;
    guint last = 0;

    tl_bus_publish(bus, select_synthetic(N_STEPS + 10));
    visited[0] = tl_bus_get_selection(bus)->function;
    for (guint step = 0; step < N_STEPS; step++) {
        const int move = g_rand_int_range(random, 0, 3);
        if (move == 0) {
            tl_bus_go_back(bus);
            at -= at > 0;
        } else if (move == 1) {
            tl_bus_go_forward(bus);
            at += at < last;
        } else if (step != visited[at]) {
            publish_function(bus, step);
            last = ++at;
            visited[at] = step;
        }
        g_assert_cmpuint(tl_bus_get_selection(bus)->function, ==, visited[at]);
        g_assert_cmpint(tl_bus_can_go_back(bus), ==, at > 0);
        g_assert_cmpint(tl_bus_can_go_forward(bus), ==, at < last);
    }
}

static void test_history_lets_old_runs_go(void) {
    g_autoptr(TlBus) bus = tl_bus_new();

    tl_bus_publish(bus, select_library_run(NULL));
    TlRun *first = tl_bus_get_selection(bus)->run;
    g_object_add_weak_pointer(G_OBJECT(first), (gpointer *)&first);
    for (int i = 0; i < 50; i++)
        tl_bus_publish(bus, select_library_run(NULL));
    g_assert_null(first);
    g_assert_true(tl_bus_can_go_back(bus));
}

static void test_a_deleted_run_leaves_the_history(void) {
    g_autoptr(TlBus) bus = tl_bus_new();

    tl_bus_publish(bus, select_library_run("/kept"));
    tl_bus_publish(bus, select_library_run("/deleted"));
    publish_function(bus, MAIN);
    publish_function(bus, COPY);
    tl_bus_go_back(bus);

    tl_bus_forget_run(bus, "/deleted");
    g_assert_null(tl_bus_get_selection(bus)->run);
    g_assert_false(tl_bus_can_go_forward(bus));
    tl_bus_go_back(bus);
    g_assert_cmpstr(tl_run_get_path(tl_bus_get_selection(bus)->run), ==, "/kept");
    g_assert_false(tl_bus_can_go_back(bus));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/selection/hot-spot", test_a_new_run_selects_the_users_hot_spot);
    g_test_add_func("/selection/library", test_a_library_function_shows_its_caller);
    g_test_add_func("/selection/another-run", test_another_run_keeps_function_and_metric);
    g_test_add_func("/selection/subject", test_a_subject_crosses_runs_alone);
    g_test_add_func("/bus/repeat", test_a_repeat_is_no_change);
    g_test_add_func("/bus/history", test_history_acts_like_a_browsers);
    g_test_add_func("/bus/bounded", test_history_lets_old_runs_go);
    g_test_add_func("/bus/forget", test_a_deleted_run_leaves_the_history);
    return g_test_run();
}
