#include "small-trace.h"
#include "tl-item.h"
#include "tl-trace-words.h"

static void check_state(const char *start, const char *end, const char *length) {
    g_autofree char *lines = g_strdup_printf("push %s S a work\npop %s S a\n", start, end);
    g_autoptr(TlRun) run = small_trace_read(lines);
    const TlTrace *trace = tl_run_get_trace(run);
    const TlTimeRange range = tl_item_get_facts(trace, (TlItem){TRUE, TL_KIND_STATE}).range;
    g_autofree char *from = tl_words_dup_time(trace, range.from);
    g_autofree char *to = tl_words_dup_time(trace, range.to);
    g_autofree char *between = tl_words_dup_length(range);

    g_assert_cmpstr(from, ==, start);
    g_assert_cmpstr(to, ==, end);
    g_assert_cmpstr(between, ==, length);
}

static void test_times_keep_the_files_digits(void) {
    check_state("0", "100", "100");
    check_state("0.1", "0.3", "0.2");
    check_state("86399.999999998", "86399.999999999", "0.000000001");
    check_state("1700000000.123456789", "1700000001.123456791", "1.000000002");
}

static void test_a_range_tells_its_ends_apart(void) {
    g_autoptr(TlRun) run = small_trace_read("event 1 E a tick\n");
    g_autofree char *wide = tl_words_dup_range(tl_run_get_trace(run), (TlTimeRange){10.04, 500.2});
    g_autofree char *narrow = tl_words_dup_range(tl_run_get_trace(run), (TlTimeRange){2.5, 2.5002});

    g_assert_cmpstr(wide, ==, "10 – 500 s");
    g_assert_cmpstr(narrow, ==, "2.500000 – 2.500200 s");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/words/times", test_times_keep_the_files_digits);
    g_test_add_func("/words/range", test_a_range_tells_its_ends_apart);
    return g_test_run();
}
