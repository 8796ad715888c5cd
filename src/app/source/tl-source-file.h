/* Reads and replaces the bytes of a source file. Both block. Messages are sentences about "it". */
#pragma once

#include <gio/gio.h>

typedef struct {
    GBytes *bytes;
    gint64 modified; /* seconds since 1970 */
    gboolean is_writable;
} TlSourceFile;

/* Refuses what is not text, or too large to edit. */
TlSourceFile *tl_source_file_read(const char *path, GError **error);
void tl_source_file_free(TlSourceFile *self);

/* Keeps the file's links, owner, permissions and extended attributes; after a failure it has its
 * old bytes. Unless `expected` is NULL, a file that holds anything else is left alone, with
 * G_IO_ERROR_WRONG_ETAG.
 *
 * GtkSourceFileSaver is not enough: through a link it truncates the file before it writes, it
 * misses a change made within the same second, and it rewrites line ends. */
gboolean tl_source_file_replace(const char *path, GBytes *bytes, GBytes *expected, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSourceFile, tl_source_file_free)
