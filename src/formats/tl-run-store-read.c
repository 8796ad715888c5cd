#include "tl-run-store-private.h"

#include <glib/gi18n.h>

typedef struct {
    TlRun *run;
    GArray *metrics;
    GHashTable *arrays; /* name to GByteArray */
} Loader;

/* Returns FALSE for a row that no Tautline writes. */
typedef gboolean (*RowReader)(Loader *loader, sqlite3_stmt *row);

static gboolean read_summary(Loader *loader, sqlite3_stmt *row) {
    tl_run_set_duration(loader->run, sqlite3_column_double(row, 0));
    if (sqlite3_column_int(row, 1))
        tl_run_mark_incomplete(loader->run);
    return TRUE;
}

static gboolean read_metadata(Loader *loader, sqlite3_stmt *row) {
    if (tl_database_text(row, 0) == NULL || tl_database_text(row, 1) == NULL)
        return FALSE;
    tl_run_set_metadata(loader->run, tl_database_text(row, 0), tl_database_text(row, 1));
    return TRUE;
}

static gboolean read_problem(Loader *loader, sqlite3_stmt *row) {
    if (tl_database_text(row, 0) == NULL)
        return FALSE;
    tl_run_add_problem(loader->run, "%s", tl_database_text(row, 0));
    return TRUE;
}

static gboolean read_location(Loader *loader, sqlite3_stmt *row) {
    const TlLocation location = {
        .process = sqlite3_column_int(row, 0),
        .thread = sqlite3_column_int(row, 1),
        .rank = sqlite3_column_int(row, 2),
        .pid = sqlite3_column_int(row, 3),
        .tid = sqlite3_column_int(row, 4),
        .host = tl_database_text(row, 5),
        .program = tl_database_text(row, 6),
        .name = tl_database_text(row, 7),
        .binding = tl_database_text(row, 8),
    };
    const guint32 n_processes = tl_run_get_n_processes(loader->run);

    tl_run_add_location(loader->run, &location);
    return location.process == n_processes ||
           (n_processes > 0 && location.process == n_processes - 1);
}

static gboolean read_function(Loader *loader, sqlite3_stmt *row) {
    TlSymbols *symbols = tl_run_get_symbols(loader->run);
    const guint32 expected_id = tl_symbols_get_n_functions(symbols);
    const char *key = tl_database_text(row, 0);
    const TlFunction function = {
        .key = key != NULL ? key : tl_database_text(row, 1),
        .name = tl_database_text(row, 1),
        .file = tl_database_text(row, 2),
        .line = sqlite3_column_int(row, 3),
        .module = tl_database_text(row, 4),
        .is_system = sqlite3_column_int(row, 5),
        .namespace_depth = sqlite3_column_int(row, 6),
    };
    return function.name != NULL && tl_symbols_add_function(symbols, &function) == expected_id;
}

static gboolean read_line(Loader *loader, sqlite3_stmt *row) {
    TlSymbols *symbols = tl_run_get_symbols(loader->run);
    const guint32 expected_id = tl_symbols_get_n_lines(symbols);
    return tl_symbols_add_line(symbols, tl_database_text(row, 0), sqlite3_column_int(row, 1)) ==
           expected_id;
}

static gboolean read_source(Loader *loader, sqlite3_stmt *row) {
    if (tl_database_text(row, 0) == NULL)
        return FALSE;
    gconstpointer bytes = sqlite3_column_blob(row, 1);
    g_autoptr(GBytes) text = g_bytes_new(bytes, sqlite3_column_bytes(row, 1));
    tl_run_set_source(loader->run, tl_database_text(row, 0), text);
    return TRUE;
}

static char *dup_column(sqlite3_stmt *row, int column) {
    const char *text = tl_database_text(row, column);
    return g_utf8_make_valid(text != NULL ? text : "", -1);
}

static gboolean read_metric(Loader *loader, sqlite3_stmt *row) {
    const TlMetric metric = {dup_column(row, 0), dup_column(row, 1), dup_column(row, 2),
                             sqlite3_column_int(row, 3)};
    g_array_append_val(loader->metrics, metric);
    return TRUE;
}

static GByteArray *find_array(Loader *loader, const char *name) {
    GByteArray *array = g_hash_table_lookup(loader->arrays, name);
    if (array == NULL) {
        array = g_byte_array_new();
        g_hash_table_insert(loader->arrays, g_strdup(name), array);
    }
    return array;
}

static gboolean read_array_part(Loader *loader, sqlite3_stmt *row) {
    g_autofree char *name = dup_column(row, 0);
    GByteArray *array = find_array(loader, name);
    const guint8 *bytes = sqlite3_column_blob(row, 1);
    const guint size = sqlite3_column_bytes(row, 1);

    if (size > G_MAXUINT - array->len)
        return FALSE;
    g_byte_array_append(array, bytes, size);
    return TRUE;
}

static gpointer steal_array(Loader *loader, const char *name, gsize item_size, guint32 *count) {
    gsize size;
    gpointer items = g_byte_array_steal(find_array(loader, name), &size);
    *count = size / item_size;
    return items;
}

/* Returns FALSE if the parts do not fit together. */
static gboolean assemble_profile(Loader *loader) {
    if (loader->metrics->len == 0)
        return g_hash_table_size(loader->arrays) == 0;

    g_autoptr(TlProfile) profile = tl_profile_new();
    guint32 count;

    profile->n_metrics = loader->metrics->len;
    profile->metrics = g_array_steal(loader->metrics, NULL);
    profile->n_locations = tl_run_get_n_locations(loader->run);
    profile->nodes = steal_array(loader, "nodes", sizeof(TlNode), &profile->n_nodes);
    profile->cells = steal_array(loader, "cells", sizeof(TlCell), &profile->n_cells);
    profile->first_cell = steal_array(loader, "first_cell", sizeof(guint32), &count);
    if (count != profile->n_locations + 1)
        return FALSE;

    for (guint m = 0; m < profile->n_metrics; m++) {
        g_autofree char *name = g_strconcat("metric:", profile->metrics[m].id, NULL);
        profile->metrics[m].values = steal_array(loader, name, sizeof(double), &count);
        if (count != profile->n_cells)
            return FALSE;
    }
    if (!tl_profile_is_sound(profile, tl_run_get_symbols(loader->run)))
        return FALSE;
    tl_run_take_profile(loader->run, g_steal_pointer(&profile));
    return TRUE;
}

static gboolean fail_damaged(const Loader *loader, const char *part, GError **error) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("The run “%s” is damaged in its table “%s”. Record it again."),
                tl_run_get_path(loader->run), part);
    return FALSE;
}

static gboolean read_table(Loader *loader, sqlite3 *db, const char *name, const char *columns,
                           RowReader read, GError **error) {
    g_autofree char *sql = g_strdup_printf("SELECT %s FROM %s ORDER BY rowid", columns, name);
    g_autoptr(GError) failure = NULL;
    g_autoptr(sqlite3_stmt) row = tl_database_prepare(db, sql, NULL);

    if (row == NULL)
        return fail_damaged(loader, name, error);
    while (tl_database_next(row, &failure))
        if (!read(loader, row))
            return fail_damaged(loader, name, error);
    if (failure == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static gboolean read_tables(Loader *loader, sqlite3 *db, GCancellable *cancellable,
                            GError **error) {
    static const struct {
        const char *name;
        const char *columns;
        RowReader read;
    } tables[] = {
        {"run", "duration, incomplete", read_summary},
        {"metadata", "key, value", read_metadata},
        {"problems", "message", read_problem},
        {"locations", "process, thread, rank, pid, tid, host, program, name, binding",
         read_location},
        {"functions", "key, name, file, line, module, is_system, namespace_depth", read_function},
        {"lines", "file, number", read_line},
        {"sources", "file, text", read_source},
        {"metrics", "id, name, unit, accuracy", read_metric},
        {"arrays", "name, part", read_array_part},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !read_table(loader, db, tables[i].name, tables[i].columns, tables[i].read, error))
            return FALSE;
    return assemble_profile(loader) || fail_damaged(loader, "arrays", error);
}

/* Naming the file inside a run opens the run. */
static char *dup_run_folder(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return g_str_equal(name, TL_RUN_STORE_FILE) ? g_path_get_dirname(path) : g_strdup(path);
}

static gboolean recognises(const char *path) {
    g_autofree char *folder = dup_run_folder(path);
    g_autofree char *file = g_build_filename(folder, TL_RUN_STORE_FILE, NULL);

    return g_file_test(file, G_FILE_TEST_IS_REGULAR);
}

static void clear_metric(gpointer data) {
    const TlMetric *metric = data;
    g_free(metric->id);
    g_free(metric->name);
    g_free(metric->unit);
}

static TlRun *read_run(const char *path, GCancellable *cancellable, GError **error) {
    g_autofree char *folder = dup_run_folder(path);
    g_autofree char *file = g_build_filename(folder, TL_RUN_STORE_FILE, NULL);
    int version;
    g_autoptr(sqlite3) db =
        tl_database_open(file, SQLITE_OPEN_READONLY, TL_RUN_STORE_VERSION, &version, error);
    if (db == NULL)
        return NULL;

    g_autoptr(TlRun) run = tl_run_new(TL_RUN_FORMAT, folder);
    g_autoptr(GArray) metrics = g_array_new(FALSE, FALSE, sizeof(TlMetric));
    g_autoptr(GHashTable) arrays =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_byte_array_unref);
    Loader loader = {run, metrics, arrays};

    g_array_set_clear_func(metrics, clear_metric);
    return read_tables(&loader, db, cancellable, error) ? g_steal_pointer(&run) : NULL;
}

const TlReader tl_run_store_reader = {recognises, read_run};
