#include "tl-index-writer.h"

#include "tl-database.h"
#include "tl-files.h"
#include "tl-index-schema.h"

#include <glib/gstdio.h>
#include <xxhash.h>

enum {
    COARSEST_CLOCK_SECONDS = 2 /* of any file system */
};

struct TlIndexWriter {
    sqlite3 *db;
    const char *project;
    gint64 started;
    GHashTable *statements; /* by the address of their text */
    GHashTable *files;
    GHashTable *units;
    gboolean had_files;
    GError *error; /* the first */
};

/* Runs a statement, whose text is a literal, in the open transaction. */
#define RUN(self, sql, ...)                                                                        \
    do {                                                                                           \
        sqlite3_stmt *statement_ = prepare_to_write(self, sql);                                    \
        if (statement_ != NULL)                                                                    \
            tl_database_run(statement_, &(self)->error, __VA_ARGS__);                              \
    } while (0)

static sqlite3_stmt *prepare(TlIndexWriter *self, const char *sql) {
    sqlite3_stmt *statement = g_hash_table_lookup(self->statements, sql);

    if (statement == NULL && self->error == NULL) {
        statement = tl_database_prepare(self->db, sql, &self->error);
        g_hash_table_insert(self->statements, (gpointer)sql, statement);
    }
    return self->error == NULL ? statement : NULL;
}

static sqlite3_stmt *prepare_to_write(TlIndexWriter *self, const char *sql) {
    if (self->error == NULL && sqlite3_get_autocommit(self->db))
        tl_database_execute(self->db, "BEGIN IMMEDIATE", &self->error);
    return prepare(self, sql);
}

static gboolean next(TlIndexWriter *self, sqlite3_stmt *query) {
    return query != NULL && self->error == NULL && tl_database_next(query, &self->error);
}

static void free_file(gpointer data) {
    g_free(((TlKnownFile *)data)->path);
    g_free(data);
}

static void free_unit(gpointer data) {
    g_array_unref(((TlKnownUnit *)data)->reads);
    g_free(data);
}

static TlKnownFile *know_file(TlIndexWriter *self, TlKnownFile file) {
    TlKnownFile *copy = g_memdup2(&file, sizeof file);
    g_hash_table_replace(self->files, &copy->id, copy);
    return copy;
}

static void know_unit(TlIndexWriter *self, TlKnownUnit unit) {
    TlKnownUnit *copy = g_memdup2(&unit, sizeof unit);
    g_hash_table_replace(self->units, &copy->id, copy);
}

static void load(TlIndexWriter *self) {
    sqlite3_stmt *files = prepare(
        self, "SELECT id, path, stamp, hash, variant, weight FROM files WHERE NOT is_library");
    sqlite3_stmt *units = prepare(self, "SELECT file, signature, gives_headers, "
                                        "file IN (SELECT unit FROM problems), reads FROM units");

    while (next(self, files))
        know_file(self,
                  (TlKnownFile){sqlite3_column_int64(files, 0),
                                g_strdup(tl_database_text(files, 1) ?: ""),
                                sqlite3_column_int64(files, 2), sqlite3_column_int64(files, 3),
                                sqlite3_column_int64(files, 4), sqlite3_column_int(files, 5)});
    while (next(self, units)) {
        GArray *reads = g_array_new(FALSE, FALSE, sizeof(TlSymbolId));
        g_array_append_vals(reads, sqlite3_column_blob(units, 4),
                            sqlite3_column_bytes(units, 4) / sizeof(TlSymbolId));
        know_unit(self,
                  (TlKnownUnit){sqlite3_column_int64(units, 0), sqlite3_column_int64(units, 1),
                                sqlite3_column_int(units, 2), sqlite3_column_int(units, 3), reads});
    }
    self->had_files = g_hash_table_size(self->files) > 0;
}

static void finalize_statement(gpointer statement) {
    sqlite3_finalize(statement);
}

TlIndexWriter *tl_index_writer_open(const char *folder, const char *project, GError **error) {
    g_autofree char *path = g_build_filename(folder, TL_INDEX_FILE, NULL);
    g_autoptr(TlIndexWriter) self = g_new0(TlIndexWriter, 1);
    int version = 0;

    self->project = project;
    self->started = g_get_real_time() / G_USEC_PER_SEC;
    self->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize_statement);
    self->files = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_file);
    self->units = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_unit);
    self->db =
        tl_database_open(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                         TL_INDEX_VERSION, &version, error);
    /* Spilling would lock readers out until the commit. */
    if (self->db == NULL ||
        !tl_database_execute(self->db,
                             "PRAGMA cache_spill = OFF; PRAGMA cache_size = -131072;"
                             "PRAGMA synchronous = NORMAL",
                             error) ||
        (version != TL_INDEX_VERSION &&
         !tl_database_execute(self->db, "BEGIN;" TL_INDEX_SCHEMA, error)))
        return NULL;
    load(self);
    if (self->error == NULL)
        return g_steal_pointer(&self);
    g_propagate_error(error, g_steal_pointer(&self->error));
    return NULL;
}

void tl_index_writer_free(TlIndexWriter *self) {
    g_hash_table_unref(self->statements);
    g_hash_table_unref(self->files);
    g_hash_table_unref(self->units);
    sqlite3_close_v2(self->db);
    g_clear_error(&self->error);
    g_free(self);
}

GHashTable *tl_index_writer_get_files(const TlIndexWriter *self) {
    return self->files;
}

GHashTable *tl_index_writer_get_units(const TlIndexWriter *self) {
    return self->units;
}

guint64 tl_index_writer_get_state(TlIndexWriter *self, const char *name) {
    sqlite3_stmt *query = prepare(self, "SELECT value FROM state WHERE name = ?");

    sqlite3_bind_text(query, 1, name, -1, SQLITE_STATIC);
    const guint64 value = next(self, query) ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_reset(query);
    return value;
}

void tl_index_writer_set_state(TlIndexWriter *self, const char *name, guint64 value) {
    RUN(self, "REPLACE INTO state VALUES(?, ?)", "sl", name, value);
}

static guint64 get_stamp(const TlIndexWriter *self, const char *path) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_ctime + COARSEST_CLOCK_SECONDS >= self->started)
        return 0;

    const guint64 parts[] = {status.st_ino,          status.st_size,        status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return XXH3_64bits(parts, sizeof parts);
}

guint64 tl_index_writer_hash_file(const char *path) {
    g_autofree char *text = NULL;
    gsize length = 0;

    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(path, &text, &length, NULL)
               ? tl_file_facts_hash_text(text, length)
               : 0;
}

gboolean tl_index_writer_find_changes(TlIndexWriter *self) {
    gboolean has_changes = FALSE;
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, self->files);
    for (TlKnownFile *file; g_hash_table_iter_next(&iter, NULL, (gpointer *)&file);) {
        const guint64 stamp = get_stamp(self, file->path);
        if (stamp != 0 && stamp == file->stamp)
            continue;
        file->has_changed = tl_index_writer_hash_file(file->path) != file->hash;
        has_changes |= file->has_changed;
        if (file->has_changed)
            file->weight = 0;
        if (!file->has_changed && stamp != 0)
            RUN(self, "UPDATE files SET stamp = ? WHERE id = ?", "ll", stamp, file->id);
    }
    return has_changes;
}

void tl_index_writer_outdate_unit(TlIndexWriter *self, TlKnownUnit *unit) {
    unit->signature = 0;
    RUN(self, "UPDATE units SET signature = 0 WHERE file = ?", "l", unit->id);
}

void tl_index_writer_put_unit(TlIndexWriter *self, const TlKnownUnit *unit) {
    TlKnownUnit copy = *unit;

    RUN(self, "REPLACE INTO units VALUES(?, ?, ?, ?)", "llib", unit->id, unit->signature,
        unit->gives_headers, unit->reads->data, unit->reads->len * sizeof(TlSymbolId));
    g_array_ref(copy.reads);
    know_unit(self, copy);
}

void tl_index_writer_put_problem(TlIndexWriter *self, TlSymbolId unit,
                                 const TlIndexProblem *problem) {
    if (problem->message == NULL)
        RUN(self, "DELETE FROM problems WHERE unit = ?", "l", unit);
    else
        RUN(self, "REPLACE INTO problems VALUES(?, ?, ?, ?)", "lsis", unit, problem->file,
            problem->line, problem->message);
}

static void remove_facts(TlIndexWriter *self, TlSymbolId file) {
    RUN(self, "DELETE FROM declarations WHERE file = ?", "l", file);
    RUN(self, "DELETE FROM mentions WHERE file = ?", "l", file);
    RUN(self, "DELETE FROM relations WHERE file = ?", "l", file);
}

static void put_declarations(TlIndexWriter *self, TlSymbolId file, const TlFileFacts *facts) {
    const char *text = facts->strings->str;

    for (guint i = 0; i < facts->declarations->len; i++) {
        const TlDeclarationFact *fact = tl_file_facts_get_declaration(facts, i);
        /* A macro may declare and define in one place. */
        RUN(self,
            "INSERT INTO declarations VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET flags = flags | excluded.flags, "
            "linkage = max(linkage, excluded.linkage), last_line = max(last_line, "
            "excluded.last_line)",
            "lliissssliiiis", fact->id, fact->parent, fact->kind, fact->flags, text + fact->name,
            text + fact->qualified, text + fact->signature, text + fact->type, file, fact->line,
            fact->column, fact->first_line, fact->last_line, text + fact->linkage);
    }
}

static void put_mentions(TlIndexWriter *self, TlSymbolId file, const GArray *mentions) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TlPlace));

    for (guint i = 0; i < mentions->len; i++) {
        const TlMentionFact *fact = &g_array_index(mentions, TlMentionFact, i);
        g_array_append_val(places, fact->place);
        if (i + 1 < mentions->len && fact[1].symbol == fact->symbol)
            continue;
        RUN(self, "INSERT INTO mentions VALUES(?, ?, ?)", "llb", file, fact->symbol, places->data,
            places->len * sizeof(TlPlace));
        g_array_set_size(places, 0);
    }
}

static void put_relations(TlIndexWriter *self, TlSymbolId file, const GArray *relations) {
    for (guint i = 0; i < relations->len; i++) {
        const TlRelationFact *fact = &g_array_index(relations, TlRelationFact, i);
        RUN(self, "INSERT INTO relations VALUES(?, ?, ?, ?, ?, ?, ?)", "llliiii", file,
            fact->source, fact->target, fact->kind, fact->flags, fact->line, fact->column);
    }
}

void tl_index_writer_put_facts(TlIndexWriter *self, TlFileFacts *facts) {
    const TlSymbolId id = tl_symbol_id_of_file(facts->path);
    const TlKnownFile *known = g_hash_table_lookup(self->files, &id);
    const guint weight = 1 + facts->mentions->len;

    if (facts->is_library && known == NULL) {
        RUN(self, "INSERT OR IGNORE INTO files VALUES(?, ?, TRUE, 0, 0, 0, 0)", "ls", id,
            facts->path);
        put_declarations(self, id, facts);
    }
    if (facts->is_library || (known != NULL && known->weight > 0 &&
                              (weight <= known->weight || facts->text_hash != known->hash)))
        return;

    const TlKnownFile *file =
        know_file(self, (TlKnownFile){id, g_strdup(facts->path), get_stamp(self, facts->path),
                                      facts->text_hash, facts->variant, weight, .is_stored = TRUE});
    tl_file_facts_declare_file(facts, tl_files_relative(self->project, facts->path) ?: facts->path);
    remove_facts(self, id);
    RUN(self, "REPLACE INTO files VALUES(?, ?, FALSE, ?, ?, ?, ?)", "lsllli", id, file->path,
        file->stamp, file->hash, file->variant, weight);
    put_declarations(self, id, facts);
    put_mentions(self, id, facts->mentions);
    put_relations(self, id, facts->relations);
}

void tl_index_writer_put_bare_file(TlIndexWriter *self, const char *path) {
    g_autoptr(TlFileFacts) facts = tl_file_facts_new(path, FALSE);

    facts->text_hash = tl_index_writer_hash_file(path);
    tl_index_writer_put_facts(self, facts);
}

void tl_index_writer_keep_only(TlIndexWriter *self, GHashTable *units) {
    g_autoptr(GHashTable) read = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) unrenewed = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, self->units);
    for (const TlKnownUnit *unit; g_hash_table_iter_next(&iter, NULL, (gpointer *)&unit);) {
        if (g_hash_table_contains(units, &unit->id)) {
            for (guint i = 0; i < unit->reads->len; i++)
                g_hash_table_add(read, &g_array_index(unit->reads, TlSymbolId, i));
            continue;
        }
        RUN(self, "DELETE FROM units WHERE file = ?", "l", unit->id);
        tl_index_writer_put_problem(self, unit->id, &(TlIndexProblem){0});
        g_hash_table_iter_remove(&iter);
    }

    g_hash_table_iter_init(&iter, self->files);
    for (const TlKnownFile *file; g_hash_table_iter_next(&iter, NULL, (gpointer *)&file);) {
        if (!g_hash_table_contains(read, &file->id)) {
            remove_facts(self, file->id);
            RUN(self, "DELETE FROM files WHERE id = ?", "l", file->id);
            g_hash_table_iter_remove(&iter);
        } else if (file->has_changed) {
            g_ptr_array_add(unrenewed, g_strdup(file->path));
        }
    }
    /* Their units have failed. */
    for (guint i = 0; i < unrenewed->len; i++)
        tl_index_writer_put_bare_file(self, unrenewed->pdata[i]);
    if (self->had_files)
        RUN(self,
            "DELETE FROM declarations AS d WHERE file IN (SELECT id FROM files WHERE is_library) "
            "AND NOT EXISTS (SELECT 1 FROM mentions WHERE symbol = d.symbol) "
            "AND NOT EXISTS (SELECT 1 FROM relations WHERE target = d.symbol)",
            "");
}

gboolean tl_index_writer_commit(TlIndexWriter *self, GError **error) {
    if (self->error == NULL && !sqlite3_get_autocommit(self->db))
        tl_database_execute(self->db, "COMMIT", &self->error);
    if (self->error != NULL)
        g_propagate_error(error, g_error_copy(self->error));
    return self->error == NULL;
}
