/* The reader of the recorder's files, on a file written here with known answers. */
#include "raw-fuzz.h"
#include "scratch.h"
#include "tl-demangle.h"
#include "tl-flat.h"
#include "tl-raw.h"

#define SECOND G_GUINT64_CONSTANT(1000000000)
#define START (1000 * SECOND) /* one tick is one nanosecond */

static void append_record(GByteArray *file, TlRawRecord *record, TlRawType type, gsize size) {
    *record = (TlRawRecord){type, size};
    g_byte_array_append(file, (const guint8 *)record, size);
}

static void append_sample(GByteArray *file, guint32 thread, TlRawActivity activity, guint64 from,
                          guint64 to) {
    const guint32 node = thread == 0;
    TlRawSample sample = {.time = START + to * SECOND,
                          .duration = (to - from) * SECOND,
                          .thread = thread,
                          .node = node,
                          .account = node,
                          .activity = activity};
    append_record(file, &sample.record, TL_RAW_SAMPLE, sizeof sample);
}

/* Over ten seconds, one call works for 5, is in the recorder for 1 and sleeps for 4, while a
 * helper sleeps throughout. */
static GByteArray *new_file(void) {
    const TlRawMoment start = {START, START};
    const TlRawMoment end = {START + 10 * SECOND, START + 10 * SECOND};
    const TlRawHeader header = {.magic = TL_RAW_MAGIC,
                                .version = TL_RAW_VERSION,
                                .flags = TL_RAW_EXITED,
                                .rank = -1,
                                .start = start,
                                .latest = {end},
                                .pid = 2,
                                .parent_pid = 1};
    TlRawThread threads[] = {{.id = 0, .start = start, .cpu_time = 6 * SECOND, .cpus = {0x2d}},
                             {.id = 1, .start = start}};
    TlRawNode nodes[] = {{.id = 0}, {.id = 1, .calls = 1, .ticks = -(gint64)START, .is_timed = 1}};
    GByteArray *file = g_byte_array_new();
    const TlRawChunk chunk = {0};

    g_byte_array_append(file, (const guint8 *)&header, sizeof header);
    g_byte_array_append(file, (const guint8 *)&chunk, sizeof chunk);
    append_sample(file, 1, TL_RAW_WAITING_OUTSIDE, 0, 10);
    for (int i = 0; i < 2; i++) {
        append_record(file, &threads[i].record, TL_RAW_THREAD, sizeof threads[i]);
        append_record(file, &nodes[i].record, TL_RAW_NODE, sizeof nodes[i]);
    }
    append_sample(file, 0, TL_RAW_ON_CPU, 0, 5);
    append_sample(file, 0, TL_RAW_IN_RECORDER, 5, 6);
    append_sample(file, 0, TL_RAW_WAITING_OUTSIDE, 6, 10);
    ((TlRawChunk *)(file->data + sizeof header))->size = file->len - sizeof header;
    return file;
}

static double total_of(TlRun *run, const char *metric) {
    g_autoptr(TlCosts) costs = tl_costs_new(
        run, tl_profile_find_metric(tl_run_get_profile(run), metric), tl_location_range_all(run));
    return costs->total;
}

static void test_known_answers(void) {
    g_autoptr(GByteArray) file = new_file();
    g_autoptr(TlRun) run = raw_fuzz_read(scratch_get_folder(), file->data, file->len);

    g_assert_false(tl_run_is_incomplete(run));
    g_assert_cmpfloat_with_epsilon(total_of(run, TL_METRIC_WALL), 9, 1e-3);
    g_assert_cmpfloat_with_epsilon(total_of(run, TL_METRIC_CPU), 5, 1e-3);
    g_assert_cmpfloat_with_epsilon(total_of(run, TL_METRIC_IDLE), 10, 1e-3);
    g_assert_cmpfloat(total_of(run, TL_METRIC_CALLS), ==, 1);
    g_assert_cmpstr(tl_run_get_location(run, 0)->binding, ==, "0,2-3,5");
}

static void test_cut_files_are_refused_or_incomplete(void) {
    g_autoptr(GByteArray) file = new_file();

    for (guint size = 0; size < file->len; size += 4) {
        g_autoptr(TlRun) run = raw_fuzz_read(scratch_get_folder(), file->data, size);
        g_assert_true(run == NULL || tl_run_is_incomplete(run));
    }
}

static void test_damage_never_gives_an_unsound_run(void) {
    static const guint32 values[] = {0, 1, 2, 3, 4, 8, 56, G_MAXINT32, 0x80000000, G_MAXUINT32};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint n_opened = 0;

    for (int round = 0; round < 400; round++) {
        g_autoptr(GByteArray) file = new_file();
        for (int n = g_rand_int_range(random, 1, 8); n > 0; n--)
            ((guint32 *)file->data)[g_rand_int_range(random, 0, (gint32)file->len / 4)] =
                values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))];

        g_autoptr(TlRun) run = raw_fuzz_read(scratch_get_folder(), file->data, file->len);
        n_opened += run != NULL;
    }
    g_assert_cmpuint(n_opened, >, 200);
}

static void test_symbols_fold_into_their_functions(void) {
    static const char *const cases[][2] = {
        {"solve.cold", "solve"},
        {"solve.isra.0.cold", "solve"},
        {"_ZN4Grid5applyEi.constprop.0", "Grid::apply(int)"},
        {"_ZN4Grid5applyEi._omp_fn.12", "Grid::apply(int) [OpenMP region 12]"},
        {"_ZN4GridD0Ev", "Grid::~Grid() [deleting]"},
        {"_ZN4GridD2Ev", "Grid::~Grid()"},
        {"__heat_MOD_relax", "heat::relax"},
        {"memcpy@@GLIBC_2.14", "memcpy"},
        {"_GLOBAL__sub_I_main.cc", "_GLOBAL__sub_I_main.cc"},
        {"_Zbroken", "_Zbroken"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = tl_demangle(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/raw/known-answers", test_known_answers);
    g_test_add_func("/raw/cut", test_cut_files_are_refused_or_incomplete);
    g_test_add_func("/raw/damage", test_damage_never_gives_an_unsound_run);
    g_test_add_func("/raw/demangle", test_symbols_fold_into_their_functions);
    return scratch_run_tests();
}
