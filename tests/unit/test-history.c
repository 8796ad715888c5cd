#include "scratch.h"
#include "synthetic-run.h"
#include "tl-database.h"
#include "tl-files.h"
#include "tl-history.h"
#include "tl-run-store.h"

#define NOTE "it's \"50%\";\n[faster] \\ é "

static TlHistory *open_history(void) {
    return tl_history_new(scratch_get_folder());
}

static void add_run(const char *command, const char *started) {
    g_autoptr(TlHistory) history = open_history();
    g_autoptr(TlRun) run = synthetic_run_new((SyntheticShape){1, 5, 1, 1});
    g_autofree char *first_choice = tl_history_dup_next_folder(history);
    /* Jobs take turns; these threads do not. */
    g_autofree char *folder = g_strdup_printf("%s-%s.tlrun", first_choice, command);
    g_autoptr(GError) error = NULL;

    tl_run_set_metadata(run, TL_META_COMMAND, command);
    tl_run_set_metadata(run, TL_META_STARTED, started);
    tl_run_set_duration(run, 2);
    g_assert_true(tl_files_make_folder(folder, NULL) && tl_run_store_write(run, folder, NULL));
    tl_history_add(history, folder, run, &error);
    g_assert_no_error(error);
}

static GPtrArray *list(void) {
    g_autoptr(TlHistory) history = open_history();
    g_autoptr(GError) error = NULL;
    GPtrArray *entries = tl_history_list(history, &error);

    g_assert_no_error(error);
    return entries;
}

static const TlHistoryEntry *entry_at(const GPtrArray *entries, guint index) {
    return entries->pdata[index];
}

static void add_two_labelled_runs(void) {
    add_run("new", "2024-05-01T10:00:00Z");
    add_run("old", "2024-05-01T11:00:00+02:00");

    g_autoptr(TlHistory) history = open_history();
    g_autoptr(GPtrArray) entries = list();
    g_assert_true(tl_history_rename(history, entry_at(entries, 1)->id, " Before", NULL));
    g_assert_true(tl_history_annotate(history, entry_at(entries, 1)->id, NOTE, NULL));
}

static void assert_two_labelled_runs(void) {
    g_autoptr(GPtrArray) entries = list();

    g_assert_cmpuint(entries->len, ==, 2);
    g_assert_cmpstr(entry_at(entries, 0)->command, ==, "new");
    g_assert_cmpstr(entry_at(entries, 0)->name, ==, "");
    g_assert_cmpint(entry_at(entries, 0)->started, ==, 1714557600LL * G_USEC_PER_SEC);
    g_assert_cmpfloat(entry_at(entries, 0)->duration, ==, 2);
    g_assert_cmpstr(entry_at(entries, 0)->top_function, ==, "main");
    g_assert_cmpstr(entry_at(entries, 1)->name, ==, " Before");
    g_assert_cmpstr(entry_at(entries, 1)->note, ==, NOTE);
}

static void test_empty_writes_nothing(void) {
    g_autoptr(GPtrArray) entries = list();
    g_assert_cmpuint(entries->len, ==, 0);
    g_assert_false(tl_files_has(scratch_get_folder(), "history.db"));
}

static void alter_index(const char *sql) {
    g_autofree char *path = scratch_dup_path("history.db");
    int version;
    g_autoptr(sqlite3) db = tl_database_open(path, SQLITE_OPEN_READWRITE, G_MAXINT, &version, NULL);
    g_assert_true(tl_database_execute(db, sql, NULL));
}

static void test_outlives_its_index(void) {
    g_autofree char *index = scratch_dup_path("history.db");

    add_two_labelled_runs();
    assert_two_labelled_runs();
    tl_files_remove(index, NULL);
    assert_two_labelled_runs();
    scratch_write("history.db", "This is not a database, though it is long enough to be one.");
    assert_two_labelled_runs();
    alter_index("DROP TABLE runs");
    assert_two_labelled_runs();
    alter_index("UPDATE runs SET folder = '../' || id");
    assert_two_labelled_runs();
}

static void test_newer_index_is_left_alone(void) {
    g_autoptr(TlHistory) history = open_history();

    add_two_labelled_runs();
    alter_index("PRAGMA user_version = 2");
    for (int attempt = 0; attempt < 2; attempt++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(tl_history_list(history, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
    }
}

static void count_change(TlHistory *history, int *count) {
    ++*count;
}

static void test_delete(void) {
    g_autoptr(TlHistory) history = open_history();
    g_autoptr(GError) error = NULL;
    int changes = 0;

    add_two_labelled_runs();
    g_signal_connect(history, "changed", G_CALLBACK(count_change), &changes);
    g_autoptr(GPtrArray) before = list();
    g_assert_true(tl_history_delete(history, entry_at(before, 0)->id, NULL));
    g_assert_false(g_file_test(entry_at(before, 0)->folder, G_FILE_TEST_EXISTS));
    g_assert_false(tl_history_rename(history, entry_at(before, 0)->id, "Gone", &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);

    g_autoptr(GPtrArray) after = list();
    g_assert_cmpuint(after->len, ==, 1);
    g_assert_cmpint(entry_at(after, 0)->id, ==, entry_at(before, 1)->id);
    while (g_main_context_iteration(NULL, FALSE))
        ;
    g_assert_cmpint(changes, ==, 1);
}

static gpointer add_five(gpointer command) {
    for (int i = 0; i < 5; i++)
        add_run(command, "2024-05-01T10:00:00Z");
    return NULL;
}

static void test_two_writers(void) {
    GThread *other = g_thread_new("other", add_five, (gpointer) "a");
    add_five((gpointer) "b");
    g_thread_join(other);

    g_autoptr(GPtrArray) entries = list();
    g_assert_cmpuint(entries->len, ==, 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/history/empty", test_empty_writes_nothing);
    g_test_add_func("/history/outlives-its-index", test_outlives_its_index);
    g_test_add_func("/history/newer-index", test_newer_index_is_left_alone);
    g_test_add_func("/history/delete", test_delete);
    g_test_add_func("/history/two-writers", test_two_writers);
    return scratch_run_tests();
}
