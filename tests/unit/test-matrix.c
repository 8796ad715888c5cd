#include "small-trace.h"
#include "tl-matrix-chart.h"
#include "tl-picture.h"

#include <math.h>

typedef struct {
    guint from;
    guint to;
    int start;
    int end;
    int size; /* -1 is unknown */
} Message;

/* Whole numbers, so that sums are exact in any order. */
static TlRun *read_messages(GRand *random, guint n_containers, Message *messages, guint count) {
    g_autoptr(GString) lines = g_string_new("containers Q 0\nlinks M 0 Q Q\n");

    for (guint c = 0; c < n_containers; c++)
        g_string_append_printf(lines, "create 0 Q 0 c%u\n", c);
    for (guint i = 0; i < count; i++) {
        Message *m = &messages[i];
        m->from = g_rand_int_range(random, 0, (gint32)n_containers);
        m->to = g_rand_int_range(random, 0, (gint32)n_containers);
        m->start = g_rand_int_range(random, 10, 1000);
        m->end = m->start + g_rand_int_range(random, -5, 60);
        m->size = g_rand_int_range(random, -1, 100);
        g_string_append_printf(lines, "start %d M 0 v c%u k%u %d\nend %d M 0 v c%u k%u\n", m->start,
                               m->from, i, m->size, m->end, m->to, i);
    }
    return small_trace_read(lines->str);
}

static void check_cells(const TlMatrix *matrix, const Message *messages, guint count) {
    const TlTimeRange range = tl_link_filter_get_range(&matrix->filter);
    const gsize n_cells = (gsize)matrix->n_bins * matrix->n_bins;
    g_autofree TlTraffic *expected = g_new0(TlTraffic, n_cells);

    for (const Message *m = messages; m < messages + count; m++) {
        const guint row = m->from - matrix->part.first[TL_SENDERS];
        const guint column = m->to - matrix->part.first[TL_RECEIVERS];
        const double early = MIN(m->start, m->end);
        const double late = MAX(m->start, m->end);
        if (row >= matrix->part.count || column >= matrix->part.count || early >= range.to ||
            late < range.from)
            continue;

        double *sums =
            expected[row / matrix->bin_size * matrix->n_bins + column / matrix->bin_size].sums;
        sums[TL_MEASURE_COUNT]++;
        sums[TL_MEASURE_BYTES] += MAX(m->size, 0);
        sums[TL_MEASURE_TIME] += fmin(late, range.to) - fmax(early, range.from);
    }
    g_assert_cmpmem(matrix->cells, n_cells * sizeof *expected, expected,
                    n_cells * sizeof *expected);
}

static void check_queries(guint32 seed, guint n_containers, guint count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Message *messages = g_new(Message, count);
    g_autoptr(TlRun) run = read_messages(random, n_containers, messages, count);

    for (int round = 0; round < 6; round++) {
        const double from = g_rand_int_range(random, 0, 900);
        TlMatrixQuery query = {
            {{from, from + (round > 0 ? g_rand_int_range(random, 1, 400) : 0)}, TL_NO_ID}};
        query.most_bins = g_rand_int_range(random, 1, 50);
        for (TlSide side = 0; round > 2 && side < TL_N_SIDES; side++) {
            query.part.first[side] = g_rand_int_range(random, 0, (gint32)n_containers);
            query.part.count = g_rand_int_range(random, 1, (gint32)n_containers + 2);
        }

        g_autoptr(TlMatrix) matrix = tl_matrix_new(run, &query, NULL);
        g_assert_cmpuint(matrix->n_members, ==, n_containers);
        g_assert_cmpuint(matrix->n_bins, <=, query.most_bins);
        check_cells(matrix, messages, count);
    }
}

static void test_cells_match_a_plain_count(void) {
    for (guint32 seed = 1; seed <= 12; seed++)
        check_queries(seed, seed * seed, 300);
}

static void test_threads_count_each_link_once(void) {
    check_queries(1, 40, 1 << 18);
}

static const char *const two_types = "containers Q 0\nlinks M 0 P P\ncreate 0 Q 0 =stray\n"
                                     "push 0 S b work\n"
                                     "start 1 L 0 v a k1 8\nend 2 L 0 v b k1\n"
                                     "start 3 M 0 v b k2 NA\nend 5 M 0 v =stray k2\n";

static guint32 get_type_of_link(TlRun *run, guint64 index) {
    const TlTrace *trace = tl_run_get_trace(run);
    return trace->values[tl_links_get(trace, index)->value].type;
}

static void test_types_have_their_own_members(void) {
    g_autoptr(TlRun) run = small_trace_read(two_types);
    g_autoptr(TlMatrix) first = tl_matrix_new(
        run, &(TlMatrixQuery){{.type = get_type_of_link(run, 0)}, .most_bins = 8}, NULL);
    g_autoptr(TlMatrix) second = tl_matrix_new(
        run, &(TlMatrixQuery){{.type = get_type_of_link(run, 1)}, .most_bins = 8}, NULL);

    g_assert_cmpuint(first->n_members, ==, 2);
    g_assert_true(first->has_sizes);
    g_assert_cmpfloat(first->total.sums[TL_MEASURE_COUNT], ==, 1);
    g_assert_cmpuint(tl_matrix_find_locations(first, TL_SENDERS, 0).count, ==, 0);
    g_assert_cmpuint(tl_matrix_find_locations(first, TL_SENDERS, 1).count, ==, 1);
    /* Its receiver is not of the declared type, and still has a column. */
    g_assert_cmpfloat(tl_matrix_get_cell(second, 1, 2)->sums[TL_MEASURE_TIME], ==, 2);
    g_assert_false(second->has_sizes);
}

static void test_csv_has_every_pair(void) {
    g_autoptr(TlRun) run = small_trace_read(two_types);
    g_autoptr(GString) csv =
        tl_traffic_new_csv(tl_run_get_trace(run), &(TlLinkFilter){{0, 4}, TL_NO_ID});

    g_assert_cmpstr(strchr(csv->str, '\n') + 1, ==, "a,b,1,8,1,s,,\r\nb,'=stray,1,,1,s,,\r\n");
}

static void test_a_cancelled_sum_gives_nothing(void) {
    g_autoptr(TlRun) run = small_trace_read(two_types);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();

    g_cancellable_cancel(cancellable);
    g_assert_null(
        tl_matrix_new(run, &(TlMatrixQuery){{.type = TL_NO_ID}, .most_bins = 8}, cancellable));
}

/* The first pixel of each cell has a colour exactly if the cell has links. */
static void check_picture(TlMatrix *matrix, int width, int height) {
    g_autoptr(TlChart) chart = tl_matrix_chart_new(matrix, TL_MEASURE_BYTES);
    PangoContext *context = tl_picture_new_context();
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(image);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    guint n_seen = 0;

    tl_chart_set_font(chart, context, NULL);
    g_object_unref(context);
    chart->width = width;
    chart->height = height;
    tl_chart_paint(chart, cr);
    cairo_surface_flush(image);
    for (int at = 0; at < width * height; at++) {
        const div_t point = div(at, width);
        TlMark mark;
        if (!tl_matrix_chart_pick(chart, point.rem, point.quot, &mark) || point.rem != mark.box.x ||
            point.quot != mark.box.y)
            continue;
        g_assert_cmpint(
            pixels[at] != 0, ==,
            tl_matrix_get_cell(matrix, (guint32)mark.row, mark.series)->sums[TL_MEASURE_COUNT] > 0);
        n_seen++;
    }
    g_assert_cmpuint(n_seen, ==, matrix->n_bins * matrix->n_bins);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
}

static void test_every_cell_is_painted_where_it_is_picked(void) {
    static const int shapes[][3] = {{4, 500, 400}, {90, 700, 500}, {3000, 1100, 170}};

    for (gsize s = 0; s < G_N_ELEMENTS(shapes); s++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        Message messages[12];
        g_autoptr(TlRun) run =
            read_messages(random, shapes[s][0], messages, G_N_ELEMENTS(messages));
        const TlMatrixQuery query = {{.type = TL_NO_ID},
                                     .most_bins =
                                         tl_matrix_chart_count_bins(shapes[s][1], shapes[s][2])};
        g_autoptr(TlMatrix) matrix = tl_matrix_new(run, &query, NULL);

        check_picture(matrix, shapes[s][1], shapes[s][2]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/matrix/cells", test_cells_match_a_plain_count);
    g_test_add_func("/matrix/threads", test_threads_count_each_link_once);
    g_test_add_func("/matrix/types", test_types_have_their_own_members);
    g_test_add_func("/matrix/csv", test_csv_has_every_pair);
    g_test_add_func("/matrix/cancel", test_a_cancelled_sum_gives_nothing);
    g_test_add_func("/matrix/picture", test_every_cell_is_painted_where_it_is_picked);
    return g_test_run();
}
