#include "tl-history.h"

#include "tl-database.h"
#include "tl-files.h"
#include "tl-flat.h"
#include "tl-run-store.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum {
    VERSION = 1
};

/* A run's name and note are kept in its folder too, so that they outlive the index. */
#define LABEL_FILE "label.ini"
#define LABEL_GROUP "Run"

static const char schema[] =
    "BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS runs(id INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT UNIQUE,"
    " started INTEGER, duration REAL, command TEXT, exit TEXT, incomplete INTEGER,"
    " top_function TEXT, name TEXT, note TEXT);"
    "PRAGMA user_version = 1;"
    "COMMIT";

struct _TlHistory {
    GObject parent_instance;
    char *index_file;
    char *runs_folder;
};

G_DEFINE_FINAL_TYPE(TlHistory, tl_history, G_TYPE_OBJECT)

static guint changed_signal;

static void tl_history_finalize(GObject *object) {
    g_free(TL_HISTORY(object)->index_file);
    g_free(TL_HISTORY(object)->runs_folder);
    G_OBJECT_CLASS(tl_history_parent_class)->finalize(object);
}

static void tl_history_class_init(TlHistoryClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_history_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void tl_history_init(TlHistory *self) {
}

TlHistory *tl_history_new(const char *state_folder) {
    TlHistory *self = g_object_new(TL_TYPE_HISTORY, NULL);
    self->index_file = g_build_filename(state_folder, "history.db", NULL);
    self->runs_folder = g_build_filename(state_folder, "runs", NULL);
    return self;
}

TlHistoryEntry *tl_history_entry_copy(const TlHistoryEntry *self) {
    TlHistoryEntry *copy = g_memdup2(self, sizeof *self);
    copy->folder = g_strdup(self->folder);
    copy->command = g_strdup(self->command);
    copy->exit = g_strdup(self->exit);
    copy->top_function = g_strdup(self->top_function);
    copy->name = g_strdup(self->name);
    copy->note = g_strdup(self->note);
    return copy;
}

void tl_history_entry_free(TlHistoryEntry *self) {
    g_free(self->folder);
    g_free(self->command);
    g_free(self->exit);
    g_free(self->top_function);
    g_free(self->name);
    g_free(self->note);
    g_free(self);
}

static gboolean emit_changed(gpointer self) {
    g_signal_emit(self, changed_signal, 0);
    return G_SOURCE_REMOVE;
}

static void announce_change(TlHistory *self) {
    g_idle_add_full(G_PRIORITY_DEFAULT, emit_changed, g_object_ref(self), g_object_unref);
}

static const char *get_top_function(TlRun *run) {
    const TlProfile *profile = tl_run_get_profile(run);
    if (profile == NULL)
        return NULL;

    g_autoptr(TlCosts) costs = tl_costs_new(run, profile->metrics, tl_location_range_all(run));
    g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
    const TlFunctionId top = tl_flat_find_hot_spot(flat);
    return top != TL_NO_ID ? tl_symbols_get_function(costs->symbols, top)->brief : NULL;
}

static gint64 get_start(TlRun *run, const char *folder) {
    const char *text = tl_run_find_metadata(run, TL_META_STARTED);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GDateTime) time = text != NULL ? g_date_time_new_from_iso8601(text, zone) : NULL;
    GStatBuf status;

    if (time != NULL)
        return g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time);
    return g_stat(folder, &status) == 0 ? status.st_mtime * G_USEC_PER_SEC : 0;
}

static GKeyFile *load_label(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LABEL_FILE, NULL);
    GKeyFile *label = g_key_file_new();
    g_key_file_load_from_file(label, path, G_KEY_FILE_NONE, NULL);
    return label;
}

static gboolean insert(sqlite3 *db, const char *folder, TlRun *run, GError **error) {
    g_autoptr(GKeyFile) label = load_label(folder);
    g_autofree char *name = g_key_file_get_string(label, LABEL_GROUP, "name", NULL);
    g_autofree char *note = g_key_file_get_string(label, LABEL_GROUP, "note", NULL);
    g_autofree char *base = g_path_get_basename(folder);
    g_autoptr(sqlite3_stmt) statement = tl_database_prepare(
        db, "INSERT OR IGNORE INTO runs VALUES(NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", error);

    return statement != NULL &&
           tl_database_run(statement, error, "sldssisss", base, get_start(run, folder),
                           tl_run_get_duration(run), tl_run_find_metadata(run, TL_META_COMMAND),
                           tl_run_find_metadata(run, TL_META_EXIT), tl_run_is_incomplete(run),
                           get_top_function(run), name, note);
}

static char *dup_column(sqlite3_stmt *query, int column) {
    const char *text = tl_database_text(query, column);
    return g_utf8_make_valid(text != NULL ? text : "", -1);
}

static GPtrArray *read_entries(TlHistory *self, sqlite3 *db, GError **error) {
    g_autoptr(GPtrArray) entries =
        g_ptr_array_new_with_free_func((GDestroyNotify)tl_history_entry_free);
    g_autoptr(GError) cause = NULL;
    g_autoptr(sqlite3_stmt) query = tl_database_prepare(
        db,
        "SELECT id, folder, started, duration, command, exit, incomplete, top_function, name, note"
        " FROM runs ORDER BY started DESC, folder DESC",
        &cause);

    while (query != NULL && tl_database_next(query, &cause)) {
        const TlHistoryEntry entry = {
            sqlite3_column_int64(query, 0),
            g_build_filename(self->runs_folder, tl_database_text(query, 1), NULL),
            sqlite3_column_int64(query, 2),
            sqlite3_column_double(query, 3),
            dup_column(query, 4),
            dup_column(query, 5),
            sqlite3_column_int(query, 6),
            dup_column(query, 7),
            dup_column(query, 8),
            dup_column(query, 9),
        };
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    if (cause == NULL)
        return g_steal_pointer(&entries);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

/* Afterwards, rows name exactly the run folders, whatever the file held: deleting relies on it. */
static gboolean match_folders(TlHistory *self, sqlite3 *db, GError **error) {
    /* Rows are read before folders, or a run that is added meanwhile would seem to be gone. */
    g_autoptr(GPtrArray) entries = read_entries(self, db, error);
    g_auto(GStrv) names = tl_files_list(self->runs_folder);
    g_autoptr(GHashTable) unlisted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(sqlite3_stmt) forget =
        entries != NULL ? tl_database_prepare(db, "DELETE FROM runs WHERE id = ?", error) : NULL;
    if (forget == NULL)
        return FALSE;

    for (char **name = names; *name != NULL; name++)
        if (g_str_has_suffix(*name, TL_RUN_SUFFIX))
            g_hash_table_add(unlisted, g_build_filename(self->runs_folder, *name, NULL));
    for (guint i = 0; i < entries->len; i++) {
        const TlHistoryEntry *entry = entries->pdata[i];
        if (!g_hash_table_remove(unlisted, entry->folder) &&
            !tl_database_run(forget, error, "l", entry->id))
            return FALSE;
    }
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *folder = g_build_filename(self->runs_folder, *name, NULL);
        /* One that cannot be read may still be being recorded. */
        g_autoptr(TlRun) run =
            g_hash_table_contains(unlisted, folder) ? tl_formats_read(folder, NULL, NULL) : NULL;
        if (run != NULL && !insert(db, folder, run, error))
            return FALSE;
    }
    return TRUE;
}

static sqlite3 *open_file(TlHistory *self, const char *folder, TlRun *run, GError **error) {
    int version;
    g_autoptr(sqlite3) db = tl_database_open(
        self->index_file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, VERSION, &version, error);

    /* The index can be rebuilt, so it need not wait for the disk. */
    if (db == NULL || !tl_database_execute(db, "PRAGMA synchronous = OFF", error) ||
        (version != VERSION && !tl_database_execute(db, schema, error)) ||
        (run != NULL && !insert(db, folder, run, error)) || !match_folders(self, db, error))
        return NULL;
    return g_steal_pointer(&db);
}

/* An index that is up to date. `run` saves reading `folder` again, and may be NULL. */
static sqlite3 *open_index(TlHistory *self, const char *folder, TlRun *run, GError **error) {
    g_autoptr(GError) cause = NULL;
    sqlite3 *db = open_file(self, folder, run, &cause);

    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_INVALID_DATA)) {
        g_unlink(self->index_file);
        return open_file(self, folder, run, error);
    }
    if (db == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    return db;
}

GPtrArray *tl_history_list(TlHistory *self, GError **error) {
    if (!g_file_test(self->runs_folder, G_FILE_TEST_IS_DIR))
        return g_ptr_array_new();

    g_autoptr(sqlite3) db = open_index(self, NULL, NULL, error);
    return db != NULL ? read_entries(self, db, error) : NULL;
}

char *tl_history_dup_next_folder(TlHistory *self) {
    for (;;) {
        g_autoptr(GDateTime) now = g_date_time_new_now_utc();
        g_autofree char *name = g_date_time_format(now, "%Y%m%d-%H%M%S-%f" TL_RUN_SUFFIX);
        if (!tl_files_has(self->runs_folder, name))
            return g_build_filename(self->runs_folder, name, NULL);
    }
}

gboolean tl_history_add(TlHistory *self, const char *folder, TlRun *run, GError **error) {
    g_autoptr(sqlite3) db = open_index(self, folder, run, error);
    announce_change(self);
    return db != NULL;
}

static char *find_folder(TlHistory *self, sqlite3 *db, gint64 id, GError **error) {
    g_autoptr(GPtrArray) entries = db != NULL ? read_entries(self, db, error) : NULL;
    if (entries == NULL)
        return NULL;

    for (guint i = 0; i < entries->len; i++) {
        const TlHistoryEntry *entry = entries->pdata[i];
        if (entry->id == id)
            return g_strdup(entry->folder);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("That run has been deleted."));
    return NULL;
}

static gboolean write_label(const char *folder, const char *key, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, LABEL_FILE, NULL);
    g_autoptr(GKeyFile) label = load_label(folder);

    g_key_file_set_string(label, LABEL_GROUP, key, text);
    g_autofree char *data = g_key_file_to_data(label, NULL, NULL);
    return tl_files_write(path, data, -1, error);
}

static gboolean set_label(TlHistory *self, gint64 id, const char *key, const char *text,
                          GError **error) {
    g_autoptr(sqlite3) db = open_index(self, NULL, NULL, error);
    g_autofree char *folder = find_folder(self, db, id, error);
    g_autofree char *sql = g_strdup_printf("UPDATE runs SET %s = ? WHERE id = ?", key);
    g_autoptr(sqlite3_stmt) update = folder != NULL ? tl_database_prepare(db, sql, error) : NULL;

    /* The transaction keeps other processes away from the label file as well. */
    if (update == NULL || !tl_database_execute(db, "BEGIN IMMEDIATE", error) ||
        !tl_database_run(update, error, "sl", text, id) || !write_label(folder, key, text, error) ||
        !tl_database_execute(db, "COMMIT", error))
        return FALSE;
    announce_change(self);
    return TRUE;
}

gboolean tl_history_rename(TlHistory *self, gint64 id, const char *name, GError **error) {
    return set_label(self, id, "name", name, error);
}

gboolean tl_history_annotate(TlHistory *self, gint64 id, const char *note, GError **error) {
    return set_label(self, id, "note", note, error);
}

gboolean tl_history_delete(TlHistory *self, gint64 id, GError **error) {
    g_autoptr(sqlite3) db = open_index(self, NULL, NULL, error);
    g_autofree char *folder = find_folder(self, db, id, error);

    /* The row goes when the index is next opened. */
    if (folder == NULL || !tl_files_remove(folder, error))
        return FALSE;
    announce_change(self);
    return TRUE;
}
