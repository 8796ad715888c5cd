#include "tl-document.h"

#include "tl-source-file.h"
#include "tl-text.h"

#include <glib/gi18n.h>

struct _TlDocument {
    GObject parent_instance;

    char *path;
    TlTrackingBuffer *buffer;
    TlUnderlines *underlines;
    TlDocumentStatus status;
    TlSourceText *text; /* as last read or saved */
    glong n_characters;
    gboolean is_reloading;
    guint comparing_source;
    char *draft; /* until the text that it began from is decoded */

    GFileMonitor *monitor;
    GCancellable *reading;
    gint64 modified_on_disk;
    GQueue saves; /* of GTask; the head is under way */
};

typedef struct {
    char *path;
    TlSourceText *text;
    GBytes *expected;
} Write;

static guint updated_signal;
static guint reloaded_signal;
static guint stored_signal;

G_DEFINE_FINAL_TYPE(TlDocument, tl_document, G_TYPE_OBJECT)

char *tl_document_dup_text(TlDocument *self) {
    char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    return text;
}

static gboolean has_saved_length(TlDocument *self) {
    return gtk_text_buffer_get_char_count(GTK_TEXT_BUFFER(self->buffer)) == self->n_characters;
}

static gboolean shows_text(TlDocument *self, const TlSourceText *text) {
    g_autofree char *shown = tl_document_dup_text(self);
    return g_str_equal(shown, text->utf8);
}

static void forget_edits(TlDocument *self) {
    tl_tracking_buffer_remember(self->buffer, self->text->bytes);
    self->status.is_edited = self->status.is_recovered = FALSE;
    g_clear_error(&self->status.save_error);
}

/* A buffer's own flag cannot tell that an edit was typed back. */
static gboolean compare_with_saved(gpointer data) {
    TlDocument *self = data;

    self->comparing_source = 0;
    if (self->status.is_edited && has_saved_length(self) && shows_text(self, self->text)) {
        forget_edits(self);
        if (self->status.has_conflict)
            tl_document_check_disk(self);
        g_signal_emit(self, updated_signal, 0);
    }
    return G_SOURCE_REMOVE;
}

static void on_edited(TlDocument *self) {
    if (self->is_reloading || self->text == NULL)
        return;
    /* Not at once: Replace All may pass through the saved length at every match. */
    if (has_saved_length(self) && self->comparing_source == 0)
        self->comparing_source = g_idle_add_full(G_PRIORITY_HIGH, compare_with_saved, self, NULL);
    if (!self->status.is_edited) {
        self->status.is_edited = TRUE;
        g_signal_emit(self, updated_signal, 0);
    }
}

static TlIndentation infer_indentation(TlDocument *self) {
    GtkSourceLanguage *language = gtk_source_buffer_get_language(GTK_SOURCE_BUFFER(self->buffer));

    if (language != NULL && g_str_equal(gtk_source_language_get_id(language), "makefile"))
        return (TlIndentation){.uses_tabs = TRUE, .width = 8, .tab_width = 8};
    return tl_indentation_infer(self->text->utf8);
}

void tl_document_set_indentation(TlDocument *self, TlIndentation indentation) {
    self->status.indentation = indentation;
    g_signal_emit(self, updated_signal, 0);
}

static void take_text(TlDocument *self, TlSourceText *text) {
    g_clear_pointer(&self->text, tl_text_free);
    self->text = text;
    self->n_characters = g_utf8_strlen(text->utf8, -1);
    self->status.bytes = text->bytes;
    self->status.charset = text->charset;
    self->status.has_byte_order_mark = text->has_byte_order_mark;
    self->status.line_ends = text->line_ends;
    self->status.is_undecodable = !text->is_faithful;
    self->status.has_conflict = FALSE;
}

static void show_saved_text(TlDocument *self) {
    self->is_reloading = TRUE;
    tl_tracking_buffer_start_over(self->buffer, self->text->utf8);
    self->is_reloading = FALSE;
    forget_edits(self);
    self->status.indentation = infer_indentation(self);
    g_signal_emit(self, reloaded_signal, 0);
}

/* Edits stay in view whatever became of the file: saving them brings it back. */
static void end_reading(TlDocument *self, const GError *error) {
    g_clear_error(&self->status.read_error);
    if (error != NULL && !self->status.is_edited)
        self->status.read_error = g_error_copy(error);
    self->status.is_ready = TRUE;
    g_signal_emit(self, updated_signal, 0);
}

/* As one edit of the text that it began from, so that Undo and the lines' costs work. */
static void apply_draft(TlDocument *self) {
    g_autofree char *draft = g_steal_pointer(&self->draft);

    self->is_reloading = TRUE;
    tl_tracking_buffer_change_to(self->buffer, draft);
    self->is_reloading = FALSE;
    self->status.is_edited = self->status.is_recovered = !shows_text(self, self->text);
    tl_document_check_disk(self);
}

static void on_decoded(GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TlSourceText) text = tl_text_decode_finish(result, &error);

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;

    TlDocument *self = data;
    if (self->status.is_edited && (text == NULL || !shows_text(self, text))) {
        self->status.has_conflict = TRUE;
    } else if (text != NULL) {
        take_text(self, g_steal_pointer(&text));
        self->status.modified = self->modified_on_disk;
        show_saved_text(self);
        if (self->status.is_ready)
            g_signal_emit(self, stored_signal, 0);
        if (self->draft != NULL)
            apply_draft(self);
    }
    end_reading(self, error);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TlSourceFile) file = g_task_propagate_pointer(G_TASK(result), &error);

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;

    TlDocument *self = data;
    self->status.has_conflict = FALSE;
    if (file != NULL) {
        self->status.is_writable = file->is_writable;
        self->modified_on_disk = file->modified;
    }

    if (file != NULL && (self->text == NULL || !g_bytes_equal(file->bytes, self->text->bytes)))
        tl_text_decode_async(file->bytes, self->reading, on_decoded, self);
    else
        end_reading(self, error);
}

static void read_in_thread(GTask *task, gpointer source, gpointer path, GCancellable *cancellable) {
    GError *error = NULL;
    TlSourceFile *file = tl_source_file_read(path, &error);

    if (file != NULL)
        g_task_return_pointer(task, file, (GDestroyNotify)tl_source_file_free);
    else
        g_task_return_error(task, error);
}

static void stop_reading(TlDocument *self) {
    g_cancellable_cancel(self->reading);
    g_object_unref(self->reading);
    self->reading = g_cancellable_new();
}

void tl_document_check_disk(TlDocument *self) {
    if (self->saves.length > 0 || self->draft != NULL)
        return;
    stop_reading(self);

    g_autoptr(GTask) task = g_task_new(NULL, self->reading, on_read, self);
    g_task_set_task_data(task, g_strdup(self->path), g_free);
    g_task_run_in_thread(task, read_in_thread);
}

static void on_disk_changed(TlDocument *self, GFile *file, GFile *other, GFileMonitorEvent event) {
    /* A file that is being written is read once that is done. */
    if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CREATED)
        tl_document_check_disk(self);
}

void tl_document_discard_edits(TlDocument *self) {
    if (self->status.is_edited)
        show_saved_text(self);
    self->status.has_conflict = FALSE;
    g_signal_emit(self, updated_signal, 0);
    tl_document_check_disk(self);
}

static void write_free(gpointer data) {
    Write *write = data;

    g_free(write->path);
    g_clear_pointer(&write->text, tl_text_free);
    g_bytes_unref(write->expected);
    g_free(write);
}

static void write_in_thread(GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
    const Write *write = data;
    GError *error = NULL;

    if (tl_source_file_replace(write->path, write->text->bytes, write->expected, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void start_save(TlDocument *self);

static void end_save(TlDocument *self, const GError *error) {
    g_autoptr(GTask) save = g_queue_pop_head(&self->saves);
    g_autofree char *name = g_filename_display_basename(self->path);
    g_autoptr(GError) failure = error != NULL
                                    ? g_error_new(error->domain, error->code,
                                                  _("“%s” was not saved. %s"), name, error->message)
                                    : NULL;

    g_clear_error(&self->status.save_error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
        self->status.has_conflict = TRUE;
    else if (failure != NULL)
        self->status.save_error = g_error_copy(failure);
    g_signal_emit(self, updated_signal, 0);

    if (self->saves.length > 0)
        start_save(self);
    else
        tl_document_check_disk(self);
    if (failure != NULL)
        g_task_return_error(save, g_steal_pointer(&failure));
    else
        g_task_return_boolean(save, TRUE);
}

static void on_written(GObject *source, GAsyncResult *result, gpointer data) {
    TlDocument *self = TL_DOCUMENT(source);
    Write *write = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;

    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        take_text(self, g_steal_pointer(&write->text));
        self->status.modified = g_get_real_time() / G_USEC_PER_SEC;
        self->status.is_edited = !shows_text(self, self->text);
        self->status.is_recovered = FALSE;
        g_signal_emit(self, stored_signal, 0);
    }
    end_save(self, error);
}

static void start_save(TlDocument *self) {
    const gboolean overwrite =
        GPOINTER_TO_INT(g_task_get_task_data(g_queue_peek_head(&self->saves)));
    g_autofree char *utf8 = tl_document_dup_text(self);
    g_autoptr(GError) error = NULL;
    TlSourceText *text = self->status.is_edited ? tl_text_encode(self->text, utf8, &error) : NULL;

    if (text == NULL) {
        end_save(self, error);
        return;
    }
    stop_reading(self);
    tl_tracking_buffer_remember(self->buffer, text->bytes);

    Write *write = g_new(Write, 1);
    *write = (Write){g_strdup(self->path), text, overwrite ? NULL : g_bytes_ref(self->text->bytes)};
    g_autoptr(GTask) task = g_task_new(self, NULL, on_written, NULL);
    g_task_set_task_data(task, write, write_free);
    g_task_run_in_thread(task, write_in_thread);
}

void tl_document_save_async(TlDocument *self, gboolean overwrite, GAsyncReadyCallback callback,
                            gpointer user_data) {
    GTask *save = g_task_new(self, NULL, callback, user_data);

    g_task_set_task_data(save, GINT_TO_POINTER(overwrite), NULL);
    g_queue_push_tail(&self->saves, save);
    if (self->saves.length == 1)
        start_save(self);
}

gboolean tl_document_save_finish(TlDocument *self, GAsyncResult *result, GError **error) {
    return g_task_propagate_boolean(G_TASK(result), error);
}

static void tl_document_finalize(GObject *object) {
    TlDocument *self = TL_DOCUMENT(object);

    g_cancellable_cancel(self->reading);
    g_object_unref(self->reading);
    g_clear_handle_id(&self->comparing_source, g_source_remove);
    g_free(self->draft);
    g_clear_object(&self->monitor);
    tl_underlines_free(self->underlines);
    g_clear_object(&self->buffer);
    g_clear_pointer(&self->text, tl_text_free);
    g_clear_error(&self->status.read_error);
    g_clear_error(&self->status.save_error);
    g_free(self->path);
    G_OBJECT_CLASS(tl_document_parent_class)->finalize(object);
}

static void tl_document_class_init(TlDocumentClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_document_finalize;
    updated_signal = g_signal_new("updated", TL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    stored_signal = g_signal_new("stored", TL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
    reloaded_signal = g_signal_new("reloaded", TL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void tl_document_init(TlDocument *self) {
    self->reading = g_cancellable_new();
}

static TlDocument *new_document(const char *path) {
    TlDocument *self = g_object_new(TL_TYPE_DOCUMENT, NULL);

    self->path = g_strdup(path);
    self->buffer = tl_tracking_buffer_new(path);
    self->underlines = tl_underlines_new(self->buffer);
    return self;
}

static TlDocument *new_editable(const char *path) {
    TlDocument *self = new_document(path);
    g_autoptr(GFile) file = g_file_new_for_path(path);

    /* After the buffer's own handlers, which move the line maps. */
    g_signal_connect_object(self->buffer, "insert-text", G_CALLBACK(on_edited), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->buffer, "delete-range", G_CALLBACK(on_edited), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor != NULL)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_changed), self,
                                G_CONNECT_SWAPPED);
    return self;
}

TlDocument *tl_document_new_for_file(const char *path) {
    TlDocument *self = new_editable(path);

    tl_document_check_disk(self);
    return self;
}

TlDocument *tl_document_new_for_draft(const char *path, GBytes *base, const char *text) {
    TlDocument *self = new_editable(path);

    self->draft = g_strdup(text);
    self->modified_on_disk = g_get_real_time() / G_USEC_PER_SEC;
    tl_text_decode_async(base, self->reading, on_decoded, self);
    return self;
}

TlDocument *tl_document_new_for_bytes(const char *path, GBytes *bytes) {
    TlDocument *self = new_document(path);

    tl_text_decode_async(bytes, self->reading, on_decoded, self);
    return self;
}

const char *tl_document_get_path(TlDocument *self) {
    return self->path;
}

TlTrackingBuffer *tl_document_get_buffer(TlDocument *self) {
    return self->buffer;
}

TlUnderlines *tl_document_get_underlines(TlDocument *self) {
    return self->underlines;
}

const TlDocumentStatus *tl_document_get_status(TlDocument *self) {
    return &self->status;
}
