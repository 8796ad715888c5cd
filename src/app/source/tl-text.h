/* A source file's bytes as UTF-8, with what it takes to turn an edit of it into bytes again. */
#pragma once

#include <gio/gio.h>

typedef struct {
    GBytes *bytes;
    char *utf8; /* with the file's own line ends */
    const char *charset;
    gboolean has_crlf;    /* on every line */
    gboolean is_faithful; /* encoding `utf8` gives `bytes`; otherwise a save would damage them */
} TlText;

void tl_text_decode_async(GBytes *bytes, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
TlText *tl_text_decode_finish(GAsyncResult *result, GError **error);

/* `utf8` in the encoding and with the line ends of `like`. */
TlText *tl_text_encode(const TlText *like, const char *utf8, GError **error);
void tl_text_free(TlText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlText, tl_text_free)
