#include "tl-run-store-private.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* SQLite limits a blob to 1 GB, so arrays are cut into parts. */
enum {
    PART_SIZE = 4 * 1024 * 1024
};

static const char schema[] =
    "PRAGMA page_size = 4096; PRAGMA journal_mode = OFF; BEGIN;"
    "PRAGMA user_version = " G_STRINGIFY(
        TL_RUN_STORE_VERSION) ";"
                              "CREATE TABLE run (duration REAL, incomplete INTEGER);"
                              "CREATE TABLE metadata (key TEXT, value TEXT);"
                              "CREATE TABLE problems (message TEXT);"
                              "CREATE TABLE locations (process INTEGER, thread INTEGER, rank "
                              "INTEGER, pid INTEGER,"
                              "  tid INTEGER, host TEXT, program TEXT, name TEXT, binding TEXT);"
                              "CREATE TABLE functions (key TEXT, name TEXT, file TEXT, line "
                              "INTEGER, module TEXT,"
                              "  is_system INTEGER, namespace_depth INTEGER);"
                              "CREATE TABLE lines (file TEXT, number INTEGER);"
                              "CREATE TABLE sources (file TEXT, text BLOB);"
                              "CREATE TABLE metrics (id TEXT, name TEXT, unit TEXT, accuracy "
                              "INTEGER);"
                              "CREATE TABLE arrays (name TEXT, part BLOB);";

typedef gboolean (*RowsWriter)(TlRun *run, sqlite3_stmt *insert, GError **error);

static gboolean write_summary(TlRun *run, sqlite3_stmt *insert, GError **error) {
    return tl_database_run(insert, error, "di", tl_run_get_duration(run),
                           tl_run_is_incomplete(run));
}

static gboolean write_metadata(TlRun *run, sqlite3_stmt *insert, GError **error) {
    guint count;
    const TlMetadata *entries = tl_run_get_metadata(run, &count);

    for (guint i = 0; i < count; i++)
        if (!tl_database_run(insert, error, "ss", entries[i].key, entries[i].value))
            return FALSE;
    return TRUE;
}

static gboolean write_problems(TlRun *run, sqlite3_stmt *insert, GError **error) {
    for (const char *const *problem = tl_run_get_problems(run); *problem != NULL; problem++)
        if (!tl_database_run(insert, error, "s", *problem))
            return FALSE;
    return TRUE;
}

static gboolean write_locations(TlRun *run, sqlite3_stmt *insert, GError **error) {
    for (guint32 i = 0; i < tl_run_get_n_locations(run); i++) {
        const TlLocation *l = tl_run_get_location(run, i);
        if (!tl_database_run(insert, error, "iiiiissss", l->process, l->thread, l->rank, l->pid,
                             l->tid, l->host, l->program, l->name, l->binding))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_functions(TlRun *run, sqlite3_stmt *insert, GError **error) {
    const TlSymbols *symbols = tl_run_get_symbols(run);

    for (TlFunctionId id = 0; id < tl_symbols_get_n_functions(symbols); id++) {
        const TlFunction *f = tl_symbols_get_function(symbols, id);
        if (!tl_database_run(insert, error, "sssisii", f->key == f->name ? NULL : f->key, f->name,
                             f->file, f->line, f->module, f->is_system, f->namespace_depth))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_lines(TlRun *run, sqlite3_stmt *insert, GError **error) {
    const TlSymbols *symbols = tl_run_get_symbols(run);

    for (TlLineId id = 0; id < tl_symbols_get_n_lines(symbols); id++) {
        const TlLine *line = tl_symbols_get_line(symbols, id);
        if (!tl_database_run(insert, error, "si", line->file, line->number))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_sources(TlRun *run, sqlite3_stmt *insert, GError **error) {
    g_autofree const char **files = tl_run_list_sources(run);

    for (const char **file = files; *file != NULL; file++) {
        gsize size;
        gconstpointer text = g_bytes_get_data(tl_run_get_source(run, *file), &size);
        if (!tl_database_run(insert, error, "sb", *file, text, size))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_metrics(TlRun *run, sqlite3_stmt *insert, GError **error) {
    const TlProfile *profile = tl_run_get_profile(run);

    for (guint m = 0; profile != NULL && m < profile->n_metrics; m++) {
        const TlMetric *metric = &profile->metrics[m];
        if (!tl_database_run(insert, error, "sssi", metric->id, metric->name, metric->unit,
                             metric->accuracy))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_array(sqlite3_stmt *insert, const char *name, gconstpointer items,
                            gsize count, gsize item_size, GError **error) {
    const gsize size = count * item_size;

    for (gsize done = 0; done < size; done += PART_SIZE)
        if (!tl_database_run(insert, error, "sb", name, (const char *)items + done,
                             MIN(size - done, (gsize)PART_SIZE)))
            return FALSE;
    return TRUE;
}

static gboolean write_arrays(TlRun *run, sqlite3_stmt *insert, GError **error) {
    const TlProfile *p = tl_run_get_profile(run);
    if (p == NULL)
        return TRUE;

    for (guint m = 0; m < p->n_metrics; m++) {
        g_autofree char *name = g_strconcat("metric:", p->metrics[m].id, NULL);
        if (!write_array(insert, name, p->metrics[m].values, p->n_cells, sizeof(double), error))
            return FALSE;
    }
    return write_array(insert, "nodes", p->nodes, p->n_nodes, sizeof(TlNode), error) &&
           write_array(insert, "cells", p->cells, p->n_cells, sizeof(TlCell), error) &&
           write_array(insert, "first_cell", p->first_cell, p->n_locations + 1, sizeof(guint32),
                       error);
}

static gboolean write_file(TlRun *run, const char *path, GError **error) {
    static const struct {
        const char *sql;
        RowsWriter write;
    } tables[] = {
        {"INSERT INTO run VALUES (?, ?)", write_summary},
        {"INSERT INTO metadata VALUES (?, ?)", write_metadata},
        {"INSERT INTO problems VALUES (?)", write_problems},
        {"INSERT INTO locations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", write_locations},
        {"INSERT INTO functions VALUES (?, ?, ?, ?, ?, ?, ?)", write_functions},
        {"INSERT INTO lines VALUES (?, ?)", write_lines},
        {"INSERT INTO sources VALUES (?, ?)", write_sources},
        {"INSERT INTO metrics VALUES (?, ?, ?, ?)", write_metrics},
        {"INSERT INTO arrays VALUES (?, ?)", write_arrays},
    };
    int version;
    g_autoptr(sqlite3) db = tl_database_open(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                                             TL_RUN_STORE_VERSION, &version, error);
    if (db == NULL || !tl_database_execute(db, schema, error))
        return FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(sqlite3_stmt) insert = tl_database_prepare(db, tables[i].sql, error);
        if (insert == NULL || !tables[i].write(run, insert, error))
            return FALSE;
    }
    return tl_database_execute(db, "COMMIT", error);
}

gboolean tl_run_store_write(TlRun *run, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, TL_RUN_STORE_FILE, NULL);
    g_autofree char *draft = g_strconcat(path, ".new", NULL);

    g_unlink(draft);
    if (!write_file(run, draft, error)) {
        g_unlink(draft);
        return FALSE;
    }
    if (g_rename(draft, path) != 0) {
        const int cause = errno;
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("Cannot write “%s”: %s."),
                    path, g_strerror(cause));
        return FALSE;
    }
    return TRUE;
}
