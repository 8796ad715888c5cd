/* Sorting, searching, opening and CSV. */
#include "synthetic-run.h"
#include "tl-csv.h"
#include "tl-outline.h"

#include <math.h>

enum {
    N_SEEDS = 20,
    N_FUNCTIONS = 90
};

static TlFlat *new_flat(guint32 seed) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, N_FUNCTIONS, 1, 2});
    g_autoptr(TlCosts) costs =
        tl_costs_new(run, tl_run_get_profile(run)->metrics, tl_location_range_all(run));
    return tl_flat_new(costs, TL_GROUP_FUNCTION);
}

static TlOutline *new_outline(TlFlat *flat, TlOutlineShape shape, TlGrouping grouping,
                              const char *search) {
    return tl_outline_new(flat, &(TlOutlineQuery){shape, grouping, TL_NO_ID, TL_COLUMN_SELF},
                          search);
}

static const char *name_at(const TlOutline *outline, guint32 position) {
    const TlOutlineLine *line = tl_outline_get_line(outline, position);
    return tl_row_get_brief_name(line->row, tl_outline_get_kind(outline, line));
}

static void open_all(TlOutline *outline) {
    for (guint32 p = 0; p < tl_outline_get_n_lines(outline); p++)
        tl_outline_open(outline, p);
}

static void check_order(TlFlat *flat, TlColumn column, gboolean rising) {
    const TlOutlineQuery query = {TL_OUTLINE_TABLE, TL_GROUP_FUNCTION, TL_NO_ID, column, rising};
    g_autoptr(TlOutline) outline = tl_outline_new(flat, &query, NULL);
    const int sign = rising ? 1 : -1;

    g_assert_cmpuint(tl_outline_get_n_lines(outline), ==, N_FUNCTIONS);
    for (guint32 p = 1; p < N_FUNCTIONS; p++) {
        const double before = tl_column_get_value(column, tl_outline_get_line(outline, p - 1)->row);
        const double after = tl_column_get_value(column, tl_outline_get_line(outline, p)->row);
        if (column == TL_COLUMN_NAME)
            g_assert_cmpint(sign * g_ascii_strcasecmp(name_at(outline, p - 1), name_at(outline, p)),
                            <=, 0);
        else
            g_assert_true(isnan(after) || sign * before <= sign * after);
    }
}

static void test_sorts_by_every_column(void) {
    g_autoptr(TlFlat) flat = new_flat(1);

    for (TlColumn column = 0; column < TL_N_COLUMNS; column++) {
        check_order(flat, column, TRUE);
        check_order(flat, column, FALSE);
    }
}

static void test_groups_open_to_their_members(void) {
    g_autoptr(TlFlat) flat = new_flat(2);

    for (TlGrouping grouping = TL_GROUP_CLASS; grouping <= TL_GROUP_MODULE; grouping++) {
        g_autoptr(TlOutline) outline = new_outline(flat, TL_OUTLINE_TABLE, grouping, NULL);
        guint32 n_members = 0;

        for (guint32 g = 0; g < tl_outline_get_n_lines(outline); g++) {
            const guint32 count = tl_outline_open(outline, g);
            double sum = 0;
            for (guint32 m = 1; m <= count; m++)
                sum += tl_outline_get_line(outline, g + m)->row->self;
            g_assert_cmpfloat_with_epsilon(sum, tl_outline_get_line(outline, g)->row->self, 1e-9);
            g_assert_cmpuint(tl_outline_close(outline, g), ==, count);
            n_members += count;
        }
        g_assert_cmpuint(n_members, ==, N_FUNCTIONS);
    }
}

static void test_search_finds_the_same_functions_in_every_shape(void) {
    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(TlFlat) flat = new_flat(seed);

        for (TlOutlineShape shape = TL_OUTLINE_TABLE; shape <= TL_OUTLINE_BOTTOM_UP; shape++) {
            g_autoptr(TlOutline) outline =
                new_outline(flat, shape, TL_GROUP_FUNCTION, " REDUCE  mesh");
            guint32 n_matches = 0;
            for (TlFunctionId f = 0; f < N_FUNCTIONS; f++) {
                const char *name = tl_symbols_get_function(flat->costs->symbols, f)->brief;
                TlOutlineSpan opened;
                if (strstr(name, "reduce") == NULL || strstr(name, "mesh") == NULL)
                    continue;
                n_matches++;
                g_assert_cmpuint(tl_outline_reveal(outline, f, TL_NO_ID, &opened), !=, TL_NO_ID);
            }
            g_assert_cmpuint(n_matches, >, 0);
            if (shape != TL_OUTLINE_TOP_DOWN)
                g_assert_cmpuint(tl_outline_get_n_lines(outline), ==, n_matches);
        }
    }
}

static void test_reveal_reports_what_it_opened(void) {
    for (guint32 seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(TlFlat) flat = new_flat(seed);
        g_autoptr(TlOutline) outline =
            new_outline(flat, TL_OUTLINE_TOP_DOWN, TL_GROUP_FUNCTION, NULL);
        const TlProfile *profile = flat->costs->profile;

        for (TlNodeId n = profile->n_nodes - 1; n > TL_ROOT_NODE; n--) {
            g_autoptr(GArray) before = tl_outline_dup_lines(outline);
            TlOutlineSpan opened;
            const guint32 position =
                tl_outline_reveal(outline, profile->nodes[n].function, n, &opened);

            g_assert_cmpuint(tl_outline_get_line(outline, position)->row->function, ==,
                             profile->nodes[n].function);
            g_assert_cmpuint(tl_outline_get_n_lines(outline), ==, before->len + opened.count);
            for (guint32 p = 0; p < before->len; p++)
                g_assert_true(
                    tl_outline_get_line(outline, p < opened.position ? p : p + opened.count)->row ==
                    g_array_index(before, TlOutlineLine, p).row);
        }
    }
}

static void test_csv_has_a_record_a_line(void) {
    g_autoptr(TlFlat) flat = new_flat(3);
    g_autoptr(TlOutline) outline = new_outline(flat, TL_OUTLINE_TOP_DOWN, TL_GROUP_FUNCTION, NULL);
    g_autoptr(GString) csv = g_string_new(NULL);

    open_all(outline);
    g_autoptr(GArray) lines = tl_outline_dup_lines(outline);
    tl_outline_add_csv(outline, lines, csv);

    g_auto(GStrv) records = g_strsplit(csv->str, "\r\n", -1);
    g_assert_cmpuint(g_strv_length(records), ==, lines->len + 2);
    g_assert_true(g_str_has_suffix(records[0], ",estimate,depth"));
    g_assert_true(g_str_has_prefix(records[1], "main,/synthetic/unit0.cc,1,"));
    g_assert_true(g_str_has_suffix(records[2], ",1"));
}

static void test_csv_fields(void) {
    static const char *const texts[][2] = {
        {"plain", "plain"},
        {"f(a, b)", "\"f(a, b)\""},
        {"operator\"\"_x", "\"operator\"\"\"\"_x\""},
        {"two\nlines", "\"two\nlines\""},
        {"=SUM(A1)", "'=SUM(A1)"},
        {" @x", "' @x"},
        {"-[a b]", "'-[a b]"},
        {"+1,2", "\"'+1,2\""},
        {"\t=1", "\"'\t=1\""},
        {"caf\xe9", "caf\xef\xbf\xbd"},
        {NULL, ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GString) csv = g_string_new(NULL);
        g_autofree char *expected = g_strconcat(texts[i][1], ",-1234567.5,\r\n", NULL);
        tl_csv_add_text(csv, texts[i][0]);
        tl_csv_add_number(csv, -1234567.5);
        tl_csv_add_number(csv, NAN);
        tl_csv_end_record(csv);
        g_assert_cmpstr(csv->str, ==, expected);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/sorts-by-every-column", test_sorts_by_every_column);
    g_test_add_func("/outline/groups-open-to-their-members", test_groups_open_to_their_members);
    g_test_add_func("/outline/search", test_search_finds_the_same_functions_in_every_shape);
    g_test_add_func("/outline/reveal-reports-what-it-opened", test_reveal_reports_what_it_opened);
    g_test_add_func("/outline/csv-has-a-record-a-line", test_csv_has_a_record_a_line);
    g_test_add_func("/outline/csv-fields", test_csv_fields);
    return g_test_run();
}
