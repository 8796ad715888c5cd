/* Files on a host: listing, sending, changing and fetching them. */
#pragma once

#include "tl-session.h"

typedef struct {
    TlWireKind kind;
    guint mode;
    gint64 size; /* for a link to a file, this and the time are the file's */
    gint64 time; /* nanoseconds since 1970, by the host's clock */
    char path[]; /* relative to the listed folder, and never leading out of it */
} TlEntry;

/* TlEntry pointers, each folder before what it holds; none for a missing folder. `now`, which may
 * be NULL, gets the time by which that file system dates files. */
GPtrArray *tl_transfer_list(TlSession *session, const char *folder, gint64 *now,
                            GCancellable *cancellable, GError **error);

/* Changes are only collected: tl_transfer_finish() waits for them, and reports the first that
 * failed. The agent refuses any outside Tautline's own folders. */
void tl_transfer_make_folder(TlSession *session, const char *path);
void tl_transfer_make_link(TlSession *session, const char *path, const char *target);
void tl_transfer_remove(TlSession *session, const char *path);
/* A link into `data_folder`, which may be NULL, becomes a copy of its file. */
void tl_transfer_copy(TlSession *session, const char *from, const char *to,
                      const char *data_folder);
void tl_transfer_write(TlSession *session, const char *path, const char *text, guint mode);

typedef struct {
    const char *path;
    guint mode;
    gint64 time;       /* -1 is now */
    const char *draft; /* where it lies until it is whole; NULL for any place */
    gint64 offset;     /* how much the draft holds already */
} TlUpload;

gboolean tl_transfer_send(TlSession *session, const TlUpload *upload, GInputStream *rest,
                          GCancellable *cancellable, GError **error);
gboolean tl_transfer_finish(TlSession *session, GCancellable *cancellable, GError **error);

typedef struct {
    char *from;
    char *to;
    gint64 most; /* bytes; -1 for all */
    int failure; /* afterwards: why the host could not read it, as an errno; or 0 */
} TlDownload;

typedef void (*TlFetchedFunc)(gint64 bytes, gpointer user_data);

/* An empty array of TlDownload, and one more for it, which takes the strings. */
GArray *tl_downloads_new(void);
void tl_downloads_add(GArray *downloads, char *from, char *to, gint64 most);

/* Each file appears whole. One that is here is passed over, and one that was cut off goes on where
 * it stopped, so the host's must not have changed. `fetched` may be NULL; it gets the bytes that
 * are here so far. */
gboolean tl_transfer_fetch(TlSession *session, GArray *downloads, TlFetchedFunc fetched,
                           gpointer user_data, GCancellable *cancellable, GError **error);

/* Fails if the host could not read one of them. */
gboolean tl_downloads_check(const GArray *downloads, const TlSession *session, GError **error);

/* Up to `most` bytes from `offset`, as UTF-8; "" if the file cannot be read. */
char *tl_transfer_read_text(TlSession *session, const char *path, gint64 offset, gint64 most,
                            GCancellable *cancellable, GError **error);
