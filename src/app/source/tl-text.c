#include "tl-text.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

typedef struct {
    GBytes *bytes;
    GtkSourceBuffer *buffer;
    GtkSourceFile *file;
} Decoding;

void tl_text_free(TlText *self) {
    g_bytes_unref(self->bytes);
    g_free(self->utf8);
    g_free(self);
}

static gboolean is_bare_newline(const char *text, const char *at) {
    return *at == '\n' && (at == text || at[-1] != '\r');
}

static gboolean has_only_crlf(const char *text) {
    for (const char *at = strchr(text, '\n'); at != NULL; at = strchr(at + 1, '\n'))
        if (is_bare_newline(text, at))
            return FALSE;
    return strchr(text, '\n') != NULL;
}

TlText *tl_text_encode(const TlText *like, const char *utf8, GError **error) {
    g_autoptr(GString) lines = g_string_new(NULL);
    gsize size = 0;

    for (const char *at = utf8; *at != '\0'; at++) {
        if (like->has_crlf && is_bare_newline(utf8, at))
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

    TlText *self = g_new(TlText, 1);
    *self =
        (TlText){g_bytes_new_take(data, size), g_strdup(utf8), like->charset, like->has_crlf, TRUE};
    return self;
}

static void decoding_free(gpointer data) {
    Decoding *decoding = data;

    g_bytes_unref(decoding->bytes);
    g_object_unref(decoding->buffer);
    g_object_unref(decoding->file);
    g_free(decoding);
}

static void on_decoded(GObject *source, GAsyncResult *result, gpointer data) {
    GtkSourceFileLoader *loader = GTK_SOURCE_FILE_LOADER(source);
    g_autoptr(GTask) task = data;
    const Decoding *decoding = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;

    /* With this one error the text is whole, with escapes for the bytes that did not fit. */
    if (!gtk_source_file_loader_load_finish(loader, result, &error) &&
        !g_error_matches(error, GTK_SOURCE_FILE_LOADER_ERROR,
                         GTK_SOURCE_FILE_LOADER_ERROR_CONVERSION_FALLBACK)) {
        g_task_return_error(task, g_steal_pointer(&error));
        return;
    }

    const GtkSourceEncoding *encoding = gtk_source_file_loader_get_encoding(loader);
    TlText *self = g_new0(TlText, 1);
    self->bytes = g_bytes_ref(decoding->bytes);
    self->charset = encoding != NULL ? gtk_source_encoding_get_charset(encoding) : "UTF-8";
    g_object_get(decoding->buffer, "text", &self->utf8, NULL);
    self->has_crlf = has_only_crlf(self->utf8);

    g_autoptr(TlText) again = tl_text_encode(self, self->utf8, NULL);
    self->is_faithful = again != NULL && g_bytes_equal(again->bytes, self->bytes);
    g_task_return_pointer(task, self, (GDestroyNotify)tl_text_free);
}

void tl_text_decode_async(GBytes *bytes, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data) {
    GTask *task = g_task_new(NULL, cancellable, callback, user_data);
    Decoding *decoding = g_new(Decoding, 1);

    *decoding = (Decoding){g_bytes_ref(bytes), gtk_source_buffer_new(NULL), gtk_source_file_new()};
    gtk_source_buffer_set_implicit_trailing_newline(decoding->buffer, FALSE);
    g_task_set_task_data(task, decoding, decoding_free);

    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GtkSourceFileLoader) loader =
        gtk_source_file_loader_new_from_stream(decoding->buffer, decoding->file, stream);
    gtk_source_file_loader_load_async(loader, G_PRIORITY_DEFAULT, cancellable, NULL, NULL, NULL,
                                      on_decoded, task);
}

TlText *tl_text_decode_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}
