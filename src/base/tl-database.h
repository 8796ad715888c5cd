/* SQLite with GError, scope cleanup and a format version. Journals are never WAL, which fails
 * on NFS. */
#pragma once

#include <gio/gio.h>
#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close_v2)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* Opens with SQLite's `flags`, and refuses a file whose version is above `known_version`.
 * `version` gets the file's own, which is 0 for a new one. */
sqlite3 *tl_database_open(const char *path, int flags, int known_version, int *version,
                          GError **error);

gboolean tl_database_execute(sqlite3 *db, const char *sql, GError **error);
sqlite3_stmt *tl_database_prepare(sqlite3 *db, const char *sql, GError **error);

/* Binds one argument for each letter of `types`, runs the statement to its end and resets it.
 * s: string or NULL; i: int or guint32; l: gint64; d: double; b: pointer, then gsize. */
gboolean tl_database_run(sqlite3_stmt *statement, GError **error, const char *types, ...);

/* TRUE while there is a row. At the end, `error` is set only if reading failed. */
gboolean tl_database_next(sqlite3_stmt *statement, GError **error);

/* A text column of the current row, or NULL. */
const char *tl_database_text(sqlite3_stmt *statement, int column);
