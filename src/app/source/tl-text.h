/* A source file's bytes as UTF-8, with what it takes to turn an edit of it into bytes again. */
#pragma once

#include <gio/gio.h>

typedef enum {
    TL_LINE_ENDS_LF,
    TL_LINE_ENDS_CRLF,
    TL_LINE_ENDS_CR,
    TL_LINE_ENDS_MIXED,
} TlLineEnds;

typedef struct {
    GBytes *bytes;
    char *utf8; /* with the file's own line ends */
    const char *charset;
    gboolean has_byte_order_mark; /* which `utf8` leaves out */
    TlLineEnds line_ends;
    gboolean is_faithful; /* encoding `utf8` gives `bytes`; otherwise a save would damage them */
} TlSourceText;

#define TL_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* "UTF-16LE" or "UTF-16BE" if the bytes start with its mark; otherwise NULL. */
const char *tl_text_find_wide_charset(GBytes *bytes);

void tl_text_decode_async(GBytes *bytes, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
TlSourceText *tl_text_decode_finish(GAsyncResult *result, GError **error);

/* `utf8` in the encoding and with the line ends of `like`. */
TlSourceText *tl_text_encode(const TlSourceText *like, const char *utf8, GError **error);
void tl_text_free(TlSourceText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSourceText, tl_text_free)
