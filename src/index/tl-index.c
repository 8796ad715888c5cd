#include "tl-index.h"

#include "tl-database.h"
#include "tl-file-facts.h"
#include "tl-index-schema.h"

#include <glib/gstdio.h>

#define SYMBOL_COLUMNS                                                                             \
    "SELECT symbol, parent, kind, flags, name, qualified, signature, type, file, line, column, "   \
    "first_line, last_line FROM declarations "

/* Slow questions have a connection of their own, so that quick ones never wait for them. */
typedef struct {
    GRecMutex lock;
    sqlite3 *db;
    GHashTable *statements; /* by the address of their text */
} Connection;

struct TlIndex {
    char *path;
    gboolean is_empty;
    Connection quick;
    Connection slow;

    GMutex lock; /* for the rest; it is taken last */
    GStringChunk *strings;
    GHashTable *paths;   /* by the id of the file */
    GHashTable *symbols; /* by id; NULL for one that does not exist */
    GPtrArray *all;      /* NULL until it is asked for; guarded by the slow connection */
    GPtrArray *owned;    /* every TlSymbol */
};

/* Holds its connection's lock. */
typedef struct {
    TlIndex *index;
    Connection *connection;
    sqlite3_stmt *statement;
} Query;

static void end_query(Query *query) {
    sqlite3_reset(query->statement);
    g_rec_mutex_unlock(&query->connection->lock);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Query, end_query)

/* `sql` is a literal, and `key` its first parameter if it has one. */
static Query ask(TlIndex *self, Connection *connection, const char *sql, guint64 key) {
    g_rec_mutex_lock(&connection->lock);
    sqlite3_stmt *statement = g_hash_table_lookup(connection->statements, sql);

    if (statement == NULL && connection->db != NULL) {
        statement = tl_database_prepare(connection->db, sql, NULL);
        g_hash_table_insert(connection->statements, (gpointer)sql, statement);
    }
    if (statement != NULL)
        sqlite3_bind_int64(statement, 1, (gint64)key);
    return (Query){self, connection, statement};
}

static gboolean next(const Query *query) {
    g_autoptr(GError) error = NULL;
    const gboolean has_row = query->statement != NULL && tl_database_next(query->statement, &error);

    /* The next update then makes it anew. */
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
        g_unlink(query->index->path);
    return has_row;
}

static guint64 get_number(const Query *query, int column) {
    return sqlite3_column_int64(query->statement, column);
}

static const char *get_text(const Query *query, int column) {
    return tl_database_text(query->statement, column) ?: "";
}

static const char *keep_text(const Query *query, int column) {
    const char *text = get_text(query, column);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&query->index->lock);
    return *text != '\0' ? g_string_chunk_insert(query->index->strings, text) : "";
}

static void finalize_statement(gpointer statement) {
    sqlite3_finalize(statement);
}

static void connect_to(Connection *connection, const char *path) {
    int version = 0;

    g_rec_mutex_init(&connection->lock);
    connection->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize_statement);
    if (path != NULL)
        connection->db = tl_database_open(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                                          TL_INDEX_VERSION, &version, NULL);
    if (version != TL_INDEX_VERSION)
        g_clear_pointer(&connection->db, sqlite3_close_v2);
    else
        tl_database_execute(connection->db, "PRAGMA cache_size = -16384", NULL);
}

static void disconnect(Connection *connection) {
    g_hash_table_unref(connection->statements);
    sqlite3_close_v2(connection->db);
    g_rec_mutex_clear(&connection->lock);
}

TlIndex *tl_index_open(const char *folder) {
    TlIndex *self = g_atomic_rc_box_new0(TlIndex);

    self->path = folder != NULL ? g_build_filename(folder, TL_INDEX_FILE, NULL) : NULL;
    connect_to(&self->quick, self->path);
    connect_to(&self->slow, self->path);
    g_mutex_init(&self->lock);
    self->strings = g_string_chunk_new(1 << 16);
    self->paths = g_hash_table_new(NULL, NULL);
    self->symbols = g_hash_table_new(NULL, NULL);
    self->owned = g_ptr_array_new_with_free_func(g_free);

    g_auto(Query) query = ask(self, &self->quick, "SELECT 1 FROM files LIMIT 1", 0);
    self->is_empty = !next(&query);
    return self;
}

TlIndex *tl_index_ref(TlIndex *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_index(gpointer data) {
    TlIndex *self = data;

    disconnect(&self->quick);
    disconnect(&self->slow);
    g_mutex_clear(&self->lock);
    g_string_chunk_free(self->strings);
    g_hash_table_unref(self->paths);
    g_hash_table_unref(self->symbols);
    g_clear_pointer(&self->all, g_ptr_array_unref);
    g_ptr_array_unref(self->owned);
    g_free(self->path);
}

void tl_index_unref(TlIndex *self) {
    g_atomic_rc_box_release_full(self, clear_index);
}

void tl_index_hold(TlIndex *self) {
    g_auto(Query) query = ask(self, &self->quick, "BEGIN", 0);
    next(&query);
}

gboolean tl_index_is_empty(const TlIndex *self) {
    return self->is_empty;
}

static gboolean recall(TlIndex *self, GHashTable *table, guint64 id, gpointer *value) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return g_hash_table_lookup_extended(table, GSIZE_TO_POINTER(id), NULL, value);
}

/* Another thread may have been first. */
static gconstpointer remember(TlIndex *self, GHashTable *table, guint64 id, gconstpointer value) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    gconstpointer known = g_hash_table_lookup(table, GSIZE_TO_POINTER(id));

    if (known == NULL)
        g_hash_table_insert(table, GSIZE_TO_POINTER(id), (gpointer)value);
    return known ?: value;
}

static const char *get_path(const Query *row, int column) {
    TlIndex *self = row->index;
    const guint64 id = get_number(row, column);
    gpointer path = NULL;

    if (recall(self, self->paths, id, &path))
        return path;
    g_auto(Query) query = ask(self, row->connection, "SELECT path FROM files WHERE id = ?", id);
    return remember(self, self->paths, id, next(&query) ? keep_text(&query, 0) : "");
}

static TlSymbol *read_symbol(const Query *row) {
    TlSymbol *symbol = g_new(TlSymbol, 1);

    *symbol = (TlSymbol){
        .id = get_number(row, 0),
        .parent = get_number(row, 1),
        .kind = MIN(get_number(row, 2), TL_SYMBOL_REGION),
        .flags = get_number(row, 3),
        .name = keep_text(row, 4),
        .qualified = keep_text(row, 5),
        .signature = keep_text(row, 6),
        .type = keep_text(row, 7),
        .file = get_path(row, 8),
        .line = get_number(row, 9),
        .column = get_number(row, 10),
        .first_line = get_number(row, 11),
        .last_line = get_number(row, 12),
    };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&row->index->lock);
    g_ptr_array_add(row->index->owned, symbol);
    return symbol;
}

static int compare_places(const char *file_a, guint32 line_a, guint32 column_a, const char *file_b,
                          guint32 line_b, guint32 column_b) {
    if (file_a != file_b)
        return strcmp(file_a, file_b);
    return line_a != line_b ? (int)(line_a - line_b) : (int)(column_a - column_b);
}

static int compare_symbols(const TlSymbol *a, const TlSymbol *b) {
    return compare_places(a->file, a->line, a->column, b->file, b->line, b->column);
}

/* The user's definition, before a library's and before any declaration. */
static gboolean is_better(const TlSymbol *symbol, const TlSymbol *best) {
    if (best == NULL)
        return TRUE;

    const TlSymbolFlags differing = symbol->flags ^ best->flags;
    if (differing & TL_SYMBOL_DEFINED)
        return (symbol->flags & TL_SYMBOL_DEFINED) != 0;
    if (differing & TL_SYMBOL_LIBRARY)
        return (best->flags & TL_SYMBOL_LIBRARY) != 0;
    return compare_symbols(symbol, best) < 0;
}

static TlSymbolFlags get_flags_of_methods(TlIndex *self, TlSymbolId class) {
    g_auto(Query) query =
        ask(self, &self->quick, "SELECT flags FROM declarations WHERE parent = ? AND parent != 0",
            class);
    TlSymbolFlags flags = 0;

    while (next(&query))
        flags |= get_number(&query, 0) & TL_SYMBOL_PARALLEL;
    return flags;
}

const TlSymbol *tl_index_get_symbol(TlIndex *self, TlSymbolId id) {
    TlSymbol *best = NULL;

    if (id == 0 || self->is_empty || recall(self, self->symbols, id, (gpointer *)&best))
        return best;

    g_auto(Query) query = ask(self, &self->quick, SYMBOL_COLUMNS "WHERE symbol = ?", id);
    while (next(&query)) {
        TlSymbol *symbol = read_symbol(&query);
        if (is_better(symbol, best))
            best = symbol;
    }
    if (best != NULL && best->kind == TL_SYMBOL_CLASS)
        best->flags |= get_flags_of_methods(self, id);
    return remember(self, self->symbols, id, best);
}

static GPtrArray *read_all(TlIndex *self) {
    g_autoptr(GHashTable) best = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_auto(Query) query = ask(self, &self->slow, SYMBOL_COLUMNS, 0);
    GPtrArray *all = g_ptr_array_new();
    GHashTableIter iter;

    while (next(&query)) {
        TlSymbol *symbol = read_symbol(&query);
        if (is_better(symbol, g_hash_table_lookup(best, &symbol->id)))
            g_hash_table_insert(best, &symbol->id, symbol);
    }
    g_hash_table_iter_init(&iter, best);
    for (const TlSymbol *symbol; g_hash_table_iter_next(&iter, NULL, (gpointer *)&symbol);) {
        TlSymbol *class =
            symbol->flags & TL_SYMBOL_PARALLEL ? g_hash_table_lookup(best, &symbol->parent) : NULL;
        if (class != NULL && class->kind == TL_SYMBOL_CLASS && symbol->kind != TL_SYMBOL_CLASS)
            class->flags |= symbol->flags & TL_SYMBOL_PARALLEL;
    }
    g_hash_table_iter_init(&iter, best);
    for (const TlSymbol *symbol; g_hash_table_iter_next(&iter, NULL, (gpointer *)&symbol);)
        g_ptr_array_add(all, (gpointer)remember(self, self->symbols, symbol->id, symbol));
    return all;
}

GPtrArray *tl_index_list_symbols(TlIndex *self) {
    g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&self->slow.lock);

    if (self->all == NULL)
        self->all = read_all(self);
    return g_ptr_array_copy(self->all, NULL, NULL);
}

const TlSymbol *tl_index_find_file(TlIndex *self, const char *file) {
    return file != NULL ? tl_index_get_symbol(self, tl_symbol_id_of_file(file)) : NULL;
}

const TlSymbol *tl_index_find_enclosing(TlIndex *self, const char *file, guint32 line) {
    g_auto(Query) query = ask(self, &self->quick,
                              "SELECT symbol FROM declarations WHERE file = ?1 AND line <= ?2 + 20 "
                              "AND ?2 BETWEEN first_line AND last_line AND flags & ?3 "
                              "AND (kind = ?4 OR kind >= ?5) ORDER BY line DESC LIMIT 1",
                              tl_symbol_id_of_file(file));
    const guint32 parameters[] = {line, TL_SYMBOL_DEFINED, TL_SYMBOL_CLASS, TL_SYMBOL_FUNCTION};

    for (gsize i = 0; i < G_N_ELEMENTS(parameters) && query.statement != NULL; i++)
        sqlite3_bind_int64(query.statement, (int)i + 2, parameters[i]);
    return next(&query) ? tl_index_get_symbol(self, get_number(&query, 0)) : NULL;
}

/* Of the ids in the first column, each once. */
static GPtrArray *collect_symbols(const Query *query) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *symbols = g_ptr_array_new();

    while (next(query)) {
        const TlSymbol *symbol = tl_index_get_symbol(query->index, get_number(query, 0));
        if (symbol != NULL && g_hash_table_add(seen, (gpointer)symbol))
            g_ptr_array_add(symbols, (gpointer)symbol);
    }
    return symbols;
}

static char *dup_without_blanks(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    return g_strjoinv("", words);
}

/* `wanted` has no blanks, and `whole` may have. */
static gboolean ends_in_name(const char *whole, const char *wanted) {
    g_autofree char *plain = dup_without_blanks(whole);
    g_autofree char *rooted = g_strconcat("::", plain, NULL);
    const char *before = rooted + strlen(rooted) - strlen(wanted) - 1;

    return g_str_equal(rooted, wanted) ||
           (g_str_has_suffix(plain, wanted) && (*before == ':' || *before == '/'));
}

static int by_place(gconstpointer a, gconstpointer b) {
    return compare_symbols(*(const TlSymbol *const *)a, *(const TlSymbol *const *)b);
}

/* `own_name` is the end of `qualified`, which begins with "::" if it is whole. */
static void add_namesakes(TlIndex *self, const char *qualified, const char *own_name,
                          const char *wanted, GPtrArray *found) {
    const gboolean is_whole = g_str_has_prefix(qualified, "::");
    g_auto(Query) query = ask(
        self, &self->quick,
        is_whole ? "SELECT symbol FROM declarations WHERE name = ?1 AND qualified = substr(?2, 3)"
                 : "SELECT symbol FROM declarations WHERE name = ?1 "
                   "AND substr(qualified, -length(?2)) = ?2",
        0);

    if (query.statement != NULL) {
        sqlite3_bind_text(query.statement, 1, own_name, -1, SQLITE_TRANSIENT);
        sqlite3_bind_text(query.statement, 2, qualified, -1, SQLITE_TRANSIENT);
    }
    g_autoptr(GPtrArray) namesakes = collect_symbols(&query);
    for (guint i = 0; i < namesakes->len; i++) {
        const TlSymbol *symbol = namesakes->pdata[i];
        g_autofree char *title = tl_symbol_dup_title(symbol);
        if (ends_in_name(symbol->qualified, wanted) || ends_in_name(title, wanted))
            g_ptr_array_add(found, (gpointer)symbol);
    }
}

GPtrArray *tl_index_find_symbols(TlIndex *self, const char *name) {
    g_autofree char *wanted = dup_without_blanks(name);
    GPtrArray *found = g_ptr_array_new();

    /* Operators and parameters have every kind of punctuation, so each part is tried as the name.
     */
    for (const char *start = name; *start != '\0'; start++) {
        if (start > name && *start != '[' && start[-1] != ':' && start[-1] != '/')
            continue;
        for (const char *end = start + 1; end[-1] != '\0'; end++) {
            g_autofree char *part = strchr("(<", *end) != NULL ? g_strndup(name, end - name) : NULL;
            if (part != NULL)
                add_namesakes(self, part, part + (start - name), wanted, found);
        }
    }
    g_ptr_array_sort(found, by_place);
    return found;
}

GPtrArray *tl_index_list_members(TlIndex *self, TlSymbolId id) {
    const TlSymbol *parent = tl_index_get_symbol(self, id);
    g_auto(Query) query = ask(self, &self->quick,
                              "SELECT symbol FROM declarations WHERE parent = ? AND parent != 0 "
                              "ORDER BY file != ?, file, line, column",
                              id);

    if (parent != NULL && parent->file != NULL && query.statement != NULL)
        sqlite3_bind_int64(query.statement, 2, (gint64)tl_symbol_id_of_file(parent->file));
    return collect_symbols(&query);
}

GPtrArray *tl_index_list_definitions(TlIndex *self, const char *file) {
    g_auto(Query) query =
        ask(self, &self->quick, SYMBOL_COLUMNS "WHERE file = ? ORDER BY line, column",
            tl_symbol_id_of_file(file));
    GPtrArray *symbols = g_ptr_array_new();

    while (next(&query)) {
        if (!(get_number(&query, 3) & TL_SYMBOL_DEFINED) || get_number(&query, 2) == TL_SYMBOL_FILE)
            continue;
        const TlSymbol *symbol = tl_index_get_symbol(self, get_number(&query, 0));
        if (symbol == NULL || symbol->file != get_path(&query, 8) ||
            symbol->line != get_number(&query, 9))
            symbol = read_symbol(&query);
        g_ptr_array_add(symbols, (gpointer)symbol);
    }
    return symbols;
}

GArray *tl_index_list_related(TlIndex *self, TlSymbolId id, TlRelationKind kind) {
    g_auto(Query) query =
        ask(self, &self->quick,
            kind % 2 == 0 ? "SELECT target, flags, file, line FROM relations "
                            "WHERE source = ? AND kind = ? ORDER BY file, line, column"
                          : "SELECT source, flags, file, line FROM relations "
                            "WHERE target = ? AND kind = ? ORDER BY file, line, column",
            id);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    GArray *relations = g_array_new(FALSE, FALSE, sizeof(TlRelation));

    if (query.statement != NULL)
        sqlite3_bind_int64(query.statement, 2, kind - kind % 2);
    while (next(&query)) {
        const TlRelation relation = {tl_index_get_symbol(self, get_number(&query, 0)),
                                     get_number(&query, 1), get_path(&query, 2),
                                     get_number(&query, 3)};
        const guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, relation.symbol));

        if (position > 0) {
            TlRelation *first = &g_array_index(relations, TlRelation, position - 1);
            first->flags = tl_relation_flags_join(first->flags, relation.flags);
        } else if (relation.symbol != NULL) {
            g_array_append_val(relations, relation);
            g_hash_table_insert(positions, (gpointer)relation.symbol,
                                GUINT_TO_POINTER(relations->len));
        }
    }
    return relations;
}

guint tl_index_count_related(TlIndex *self, TlSymbolId id, TlRelationKind kind) {
    g_auto(Query) query =
        ask(self, &self->quick,
            kind % 2 == 0
                ? "SELECT count(DISTINCT target) FROM relations WHERE source = ? AND kind = ?"
                : "SELECT count(DISTINCT source) FROM relations WHERE target = ? AND kind = ?",
            id);

    if (query.statement != NULL)
        sqlite3_bind_int64(query.statement, 2, kind - kind % 2);
    return next(&query) ? get_number(&query, 0) : 0;
}

GPtrArray *tl_index_list_lineage(TlIndex *self, TlSymbolId id, TlRelationKind kind) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *lineage = g_ptr_array_new();

    for (guint next_one = 0;; id = ((const TlSymbol *)lineage->pdata[next_one++])->id) {
        g_autoptr(GArray) relations = tl_index_list_related(self, id, kind);
        for (guint i = 0; i < relations->len; i++) {
            gpointer symbol = (gpointer)g_array_index(relations, TlRelation, i).symbol;
            if (g_hash_table_add(seen, symbol))
                g_ptr_array_add(lineage, symbol);
        }
        if (next_one == lineage->len)
            return lineage;
    }
}

static int compare_occurrences(gconstpointer left, gconstpointer right) {
    const TlOccurrence *a = left;
    const TlOccurrence *b = right;
    return compare_places(a->file, a->line, a->column, b->file, b->line, b->column);
}

/* Of the symbol, file and places in each row, those up to the role `last`. */
static GArray *collect_occurrences(const Query *query, TlOccurrenceRole last) {
    GArray *occurrences = g_array_new(FALSE, FALSE, sizeof(TlOccurrence));

    while (next(query)) {
        const TlSymbolId symbol = get_number(query, 0);
        const char *file = get_path(query, 1);
        const char *bytes = sqlite3_column_blob(query->statement, 2);

        for (gsize i = 0; i < sqlite3_column_bytes(query->statement, 2) / sizeof(TlPlace); i++) {
            TlPlace place;
            memcpy(&place, bytes + i * sizeof place, sizeof place);
            const TlOccurrence occurrence = {symbol,       place.within, file,      place.line,
                                             place.column, place.length, place.role};
            if (place.role <= last)
                g_array_append_val(occurrences, occurrence);
        }
    }
    g_array_sort(occurrences, compare_occurrences);
    return occurrences;
}

#define MENTIONS_OF_SYMBOL "SELECT symbol, file, places FROM mentions WHERE symbol = ?"

GArray *tl_index_list_targets(TlIndex *self, TlSymbolId id) {
    const TlSymbol *best = tl_index_get_symbol(self, id);
    if (best == NULL) {
        g_auto(Query) local = ask(self, &self->quick, MENTIONS_OF_SYMBOL, id);
        return collect_occurrences(&local, TL_OCCURS_AS_DEFINITION);
    }

    g_auto(Query) query =
        ask(self, &self->quick,
            "SELECT flags, file, line, column FROM declarations WHERE symbol = ?", id);
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(TlOccurrence));
    while (next(&query)) {
        const TlOccurrence target = {id,
                                     best->parent,
                                     get_path(&query, 1),
                                     get_number(&query, 2),
                                     get_number(&query, 3),
                                     strlen(best->name),
                                     best->flags & TL_SYMBOL_DEFINED ? TL_OCCURS_AS_DEFINITION
                                                                     : TL_OCCURS_AS_DECLARATION};
        if (((get_number(&query, 0) ^ best->flags) & (TL_SYMBOL_DEFINED | TL_SYMBOL_LIBRARY)) == 0)
            g_array_append_val(targets, target);
    }
    g_array_sort(targets, compare_occurrences);
    return targets;
}

GArray *tl_index_list_references(TlIndex *self, TlSymbolId id) {
    g_auto(Query) query = ask(self, &self->slow, MENTIONS_OF_SYMBOL, id);
    return collect_occurrences(&query, TL_OCCURS_AS_USE);
}

GArray *tl_index_list_occurrences(TlIndex *self, const char *file) {
    g_auto(Query) query =
        ask(self, &self->slow, "SELECT symbol, file, places FROM mentions WHERE file = ?",
            tl_symbol_id_of_file(file));
    return collect_occurrences(&query, TL_OCCURS_AS_USE);
}

gboolean tl_index_has_text(TlIndex *self, const char *file, const char *bytes, gsize length) {
    g_auto(Query) query =
        ask(self, &self->quick, "SELECT hash FROM files WHERE id = ?", tl_symbol_id_of_file(file));
    return next(&query) && get_number(&query, 0) == tl_file_facts_hash_text(bytes, length);
}

char *tl_index_dup_linkage(TlIndex *self, TlSymbolId id) {
    g_auto(Query) query =
        ask(self, &self->quick, "SELECT max(linkage) FROM declarations WHERE symbol = ?", id);
    return g_strdup(next(&query) ? get_text(&query, 0) : "");
}

GArray *tl_index_list_problems(TlIndex *self) {
    g_auto(Query) query = ask(self, &self->quick,
                              "SELECT DISTINCT file, line, message FROM problems ORDER BY 1, 2", 0);
    GArray *problems = g_array_new(FALSE, FALSE, sizeof(TlIndexProblem));

    while (next(&query)) {
        const TlIndexProblem problem = {keep_text(&query, 0), get_number(&query, 1),
                                        keep_text(&query, 2)};
        g_array_append_val(problems, problem);
    }
    return problems;
}
