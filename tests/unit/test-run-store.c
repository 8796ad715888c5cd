#include "scratch.h"
#include "synthetic-run.h"
#include "tl-database.h"
#include "tl-files.h"
#include "tl-flat.h"
#include "tl-run-store.h"

#define SOURCE "/caf\xE9 \"1\".c"

static char *save(TlRun *run) {
    char *folder = scratch_dup_path("it's a run.tlrun");

    g_assert_true(tl_files_remove(folder, NULL) && tl_files_make_folder(folder, NULL));
    g_assert_true(tl_run_store_write(run, folder, NULL));
    return folder;
}

static void assert_same_profile(const TlProfile *a, const TlProfile *b) {
    g_assert_cmpmem(a->nodes, a->n_nodes * sizeof(TlNode), b->nodes, b->n_nodes * sizeof(TlNode));
    g_assert_cmpmem(a->cells, a->n_cells * sizeof(TlCell), b->cells, b->n_cells * sizeof(TlCell));
    g_assert_cmpmem(a->first_cell, (a->n_locations + 1) * sizeof(guint32), b->first_cell,
                    (b->n_locations + 1) * sizeof(guint32));
    g_assert_cmpuint(a->n_metrics, ==, b->n_metrics);
    for (guint m = 0; m < a->n_metrics; m++) {
        g_assert_cmpstr(a->metrics[m].id, ==, b->metrics[m].id);
        g_assert_cmpint(a->metrics[m].accuracy, ==, b->metrics[m].accuracy);
        for (guint32 c = 0; c < a->n_cells; c++)
            g_assert_cmpfloat(a->metrics[m].values[c], ==, b->metrics[m].values[c]);
    }
}

static void assert_same_symbols(const TlSymbols *a, const TlSymbols *b) {
    g_assert_cmpuint(tl_symbols_get_n_functions(a), ==, tl_symbols_get_n_functions(b));
    for (TlFunctionId f = 0; f < tl_symbols_get_n_functions(a); f++) {
        g_assert_cmpstr(tl_symbols_get_function(a, f)->key, ==, tl_symbols_get_function(b, f)->key);
        g_assert_cmpstr(tl_symbols_get_function(a, f)->brief, ==,
                        tl_symbols_get_function(b, f)->brief);
        g_assert_cmpuint(tl_symbols_get_function(a, f)->line, ==,
                         tl_symbols_get_function(b, f)->line);
    }
    g_assert_cmpuint(tl_symbols_get_n_lines(a), ==, tl_symbols_get_n_lines(b));
    for (TlLineId l = 0; l < tl_symbols_get_n_lines(a); l++) {
        g_assert_cmpstr(tl_symbols_get_line(a, l)->file, ==, tl_symbols_get_line(b, l)->file);
        g_assert_cmpuint(tl_symbols_get_line(a, l)->number, ==, tl_symbols_get_line(b, l)->number);
    }
}

static void test_round_trip(void) {
    for (guint32 seed = 1; seed <= 4; seed++) {
        g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){seed, seed * seed * 10, seed, 2});
        g_autoptr(GBytes) text = g_bytes_new_static("a\0\xFF\r\n", 5);
        tl_run_set_source(run, SOURCE, text);
        tl_run_set_duration(run, 1.25);
        tl_run_mark_incomplete(run);
        tl_run_add_problem(run, "It crashed.");

        g_autofree char *folder = save(run);
        g_autoptr(TlRun) read = tl_formats_read(folder, NULL, NULL);
        g_assert_nonnull(read);
        assert_same_profile(tl_run_get_profile(run), tl_run_get_profile(read));
        assert_same_symbols(tl_run_get_symbols(run), tl_run_get_symbols(read));
        g_assert_true(g_bytes_equal(tl_run_get_source(read, SOURCE), text));
        g_assert_cmpfloat(tl_run_get_duration(read), ==, 1.25);
        g_assert_true(tl_run_is_incomplete(read));
        g_assert_cmpstr(tl_run_get_problems(read)[0], ==, "It crashed.");
        g_assert_cmpstr(tl_run_find_metadata(read, TL_META_COMMAND), ==, "synthesise");
        g_assert_cmpuint(tl_run_get_n_processes(read), ==, seed);
        g_assert_cmpint(tl_run_get_location(read, 1)->tid, ==, tl_run_get_location(run, 1)->tid);
    }
}

static void assert_refused_after(const char *sql, GIOErrorEnum code) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){1, 10, 1, 2});
    g_autofree char *folder = save(run);
    g_autofree char *file = g_build_filename(folder, "run.db", NULL);
    g_autoptr(GError) error = NULL;
    int version;
    g_autoptr(sqlite3) db = tl_database_open(file, SQLITE_OPEN_READWRITE, G_MAXINT, &version, NULL);

    g_assert_true(tl_database_execute(db, sql, NULL));
    g_assert_null(tl_formats_read(folder, NULL, &error));
    g_assert_error(error, G_IO_ERROR, (int)code);
}

static void test_newer(void) {
    assert_refused_after("PRAGMA user_version = 999", G_IO_ERROR_NOT_SUPPORTED);
}

static void test_damaged_tables(void) {
    assert_refused_after("DROP TABLE lines", G_IO_ERROR_INVALID_DATA);
    assert_refused_after("DELETE FROM functions WHERE rowid > 3", G_IO_ERROR_INVALID_DATA);
    assert_refused_after("DELETE FROM locations", G_IO_ERROR_INVALID_DATA);
    assert_refused_after("UPDATE arrays SET part = substr(part, 9)", G_IO_ERROR_INVALID_DATA);
}

/* Whatever happens to the file, it gives an error or a run that can be analysed. */
static void test_damaged_bytes(void) {
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){1, 60, 2, 2});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *folder = save(run);
    g_autofree char *file = g_build_filename(folder, "run.db", NULL);
    g_autofree char *whole = NULL;
    gsize length;

    g_assert_true(g_file_get_contents(file, &whole, &length, NULL));
    for (int round = 0; round < 400; round++) {
        g_autofree char *bytes = g_memdup2(whole, length);
        const gint32 kept =
            round % 10 == 0 ? g_rand_int_range(random, 0, (gint32)length) : (gint32)length;
        for (int i = 0; i < 6; i++)
            bytes[g_rand_int_range(random, 0, (gint32)length)] = (char)g_rand_int(random);
        g_assert_true(tl_files_remove(file, NULL) && tl_files_write(file, bytes, kept, NULL));

        g_autoptr(GError) error = NULL;
        g_autoptr(TlRun) read = tl_formats_read(folder, NULL, &error);
        g_assert_true((read == NULL) == (error != NULL));
        if (read != NULL && tl_run_get_profile(read) != NULL) {
            g_autoptr(TlCosts) costs =
                tl_costs_new(read, tl_run_get_profile(read)->metrics, tl_location_range_all(read));
            g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
            g_assert_cmpuint(flat->n_rows, <=, tl_symbols_get_n_functions(costs->symbols));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/run-store/round-trip", test_round_trip);
    g_test_add_func("/run-store/newer", test_newer);
    g_test_add_func("/run-store/damaged-tables", test_damaged_tables);
    g_test_add_func("/run-store/damaged-bytes", test_damaged_bytes);
    return scratch_run_tests();
}
