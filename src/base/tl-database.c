#include "tl-database.h"

#include <errno.h>
#include <glib/gi18n.h>

enum {
    BUSY_TIMEOUT_MS = 10000
};

static gboolean fail_at(sqlite3 *db, const char *path, GError **error) {
    const int code = sqlite3_errcode(db);

    if (code == SQLITE_FULL || (code == SQLITE_IOERR && sqlite3_system_errno(db) == ENOSPC))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _("Cannot write “%s”: the disk is full. Free some space and try again."), path);
    else if (code == SQLITE_READONLY)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                    _("Cannot write “%s”: it is read-only. Check its permissions."), path);
    else if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("“%s” is damaged: %s."), path,
                    sqlite3_errmsg(db));
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Cannot use “%s”: %s."), path,
                    code == SQLITE_CANTOPEN ? g_strerror(sqlite3_system_errno(db))
                                            : sqlite3_errmsg(db));
    return FALSE;
}

static gboolean fail(sqlite3 *db, GError **error) {
    return fail_at(db, sqlite3_db_filename(db, "main"), error);
}

sqlite3 *tl_database_open(const char *path, int flags, int known_version, int *version,
                          GError **error) {
    /* SQLite would take a relative path that begins with "file:" for a URI. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(sqlite3) db = NULL;
    if (sqlite3_open_v2(absolute, &db, flags, NULL) != SQLITE_OK) {
        fail_at(db, absolute, error);
        return NULL;
    }
    sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS);
    /* Files come from other people: their views and triggers must not run. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);

    g_autoptr(sqlite3_stmt) query = tl_database_prepare(db, "PRAGMA user_version", error);
    if (query == NULL || !tl_database_next(query, error))
        return NULL;
    *version = sqlite3_column_int(query, 0);
    if (*version > known_version) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("“%s” was written by a newer Tautline (format %d; this one reads up to %d). "
                      "Update Tautline to open it."),
                    absolute, *version, known_version);
        return NULL;
    }
    return g_steal_pointer(&db);
}

gboolean tl_database_execute(sqlite3 *db, const char *sql, GError **error) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || fail(db, error);
}

sqlite3_stmt *tl_database_prepare(sqlite3 *db, const char *sql, GError **error) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        fail(db, error);
    return statement;
}

static int bind_next(sqlite3_stmt *statement, int position, char type, va_list *arguments) {
    switch (type) {
    case 's':
        return sqlite3_bind_text(statement, position, va_arg(*arguments, const char *), -1,
                                 SQLITE_STATIC);
    case 'i':
        return sqlite3_bind_int(statement, position, va_arg(*arguments, int));
    case 'l':
        return sqlite3_bind_int64(statement, position, va_arg(*arguments, gint64));
    case 'd':
        return sqlite3_bind_double(statement, position, va_arg(*arguments, double));
    case 'b': {
        gconstpointer bytes = va_arg(*arguments, gconstpointer);
        return sqlite3_bind_blob64(statement, position, bytes != NULL ? bytes : "",
                                   va_arg(*arguments, gsize), SQLITE_STATIC);
    }
    default:
        g_assert_not_reached();
    }
}

gboolean tl_database_run(sqlite3_stmt *statement, GError **error, const char *types, ...) {
    int status = SQLITE_OK;
    va_list arguments;

    va_start(arguments, types);
    for (int i = 0; types[i] != '\0' && status == SQLITE_OK; i++)
        status = bind_next(statement, i + 1, types[i], &arguments);
    va_end(arguments);

    const gboolean ok = (status == SQLITE_OK && sqlite3_step(statement) == SQLITE_DONE) ||
                        fail(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return ok;
}

gboolean tl_database_next(sqlite3_stmt *statement, GError **error) {
    const int status = sqlite3_step(statement);
    return status == SQLITE_ROW ||
           (status != SQLITE_DONE && fail(sqlite3_db_handle(statement), error));
}

const char *tl_database_text(sqlite3_stmt *statement, int column) {
    return (const char *)sqlite3_column_text(statement, column);
}
