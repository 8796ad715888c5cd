#include "tl-text.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

typedef struct {
    GBytes *bytes;
    GSList *encodings; /* of GtkSourceEncoding, the likeliest first */
} Decoding;

void tl_text_free(TlSourceText *self) {
    g_bytes_unref(self->bytes);
    g_free(self->utf8);
    g_free(self);
}

static gboolean is_bare_newline(const char *text, const char *at) {
    return *at == '\n' && (at == text || at[-1] != '\r');
}

static TlLineEnds find_line_ends(const char *text) {
    const char *first = strpbrk(text, "\r\n");
    TlLineEnds found = TL_LINE_ENDS_LF;

    for (const char *at = first; at != NULL;
         at = strpbrk(at + (found == TL_LINE_ENDS_CRLF ? 2 : 1), "\r\n")) {
        const TlLineEnds after_return = at[1] == '\n' ? TL_LINE_ENDS_CRLF : TL_LINE_ENDS_CR;
        const TlLineEnds here = *at == '\n' ? TL_LINE_ENDS_LF : after_return;
        if (at != first && here != found)
            return TL_LINE_ENDS_MIXED;
        found = here;
    }
    return found;
}

const char *tl_text_find_wide_charset(GBytes *bytes) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    if (size >= 2 && memcmp(data, "\xff\xfe", 2) == 0)
        return "UTF-16LE";
    return size >= 2 && memcmp(data, "\xfe\xff", 2) == 0 ? "UTF-16BE" : NULL;
}

TlSourceText *tl_text_encode(const TlSourceText *like, const char *utf8, GError **error) {
    g_autoptr(GString) lines = g_string_new(like->has_byte_order_mark ? TL_BYTE_ORDER_MARK : "");
    gsize size = 0;

    for (const char *at = utf8; *at != '\0'; at++) {
        if (like->line_ends == TL_LINE_ENDS_CRLF && is_bare_newline(utf8, at))
            g_string_append_c(lines, '\r');
        g_string_append_c(lines, *at);
    }

    char *data =
        g_convert(lines->str, (gssize)lines->len, like->charset, "UTF-8", NULL, &size, NULL);
    if (data == NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("Its encoding, %s, lacks a character that you added. Remove that character, "
                      "then save again."),
                    like->charset);
        return NULL;
    }

    TlSourceText *self = g_new(TlSourceText, 1);
    *self = (TlSourceText){g_bytes_new_take(data, size), g_strdup(utf8),  like->charset,
                           like->has_byte_order_mark,    like->line_ends, TRUE};
    return self;
}

static void decoding_free(gpointer data) {
    Decoding *decoding = data;

    g_bytes_unref(decoding->bytes);
    g_slist_free(decoding->encodings);
    g_free(decoding);
}

static TlSourceText *decode_as(GBytes *bytes, const char *charset) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *utf8 =
        g_convert(size > 0 ? data : "", (gssize)size, "UTF-8", charset, NULL, &size, NULL);

    if (utf8 == NULL || !g_utf8_validate_len(utf8, size, NULL))
        return NULL;

    const gboolean is_marked = g_str_has_prefix(utf8, TL_BYTE_ORDER_MARK);
    TlSourceText *self = g_new(TlSourceText, 1);
    *self = (TlSourceText){g_bytes_ref(bytes),
                           g_strdup(utf8 + (is_marked ? strlen(TL_BYTE_ORDER_MARK) : 0)), charset,
                           is_marked, find_line_ends(utf8)};

    g_autoptr(TlSourceText) again = tl_text_encode(self, self->utf8, NULL);
    self->is_faithful = again != NULL && g_bytes_equal(again->bytes, bytes);
    return self;
}

/* GtkSourceFileLoader judges by the first few thousand bytes, and forgets the byte order. */
static void decode(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const Decoding *decoding = data;
    TlSourceText *text = NULL;

    for (const GSList *link = decoding->encodings; text == NULL && link != NULL; link = link->next)
        text = decode_as(decoding->bytes, gtk_source_encoding_get_charset(link->data));
    if (text != NULL)
        g_task_return_pointer(task, text, (GDestroyNotify)tl_text_free);
    else
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                                _("It is not text in any known encoding."));
}

void tl_text_decode_async(GBytes *bytes, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data) {
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
    const char *wide = tl_text_find_wide_charset(bytes);
    Decoding *decoding = g_new(Decoding, 1);

    decoding->bytes = g_bytes_ref(bytes);
    decoding->encodings =
        wide != NULL ? g_slist_append(NULL, (gpointer)gtk_source_encoding_get_from_charset(wide))
                     : gtk_source_encoding_get_default_candidates();
    g_task_set_task_data(task, decoding, decoding_free);
    g_task_run_in_thread(task, decode);
}

TlSourceText *tl_text_decode_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}
