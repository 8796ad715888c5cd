#include "tl-sources-private.h"

#include "tl-dialogs.h"

#include <glib/gi18n.h>

/* Saving or settling the edits of several pages. */
typedef struct {
    GPtrArray *files;
    guint n_saved;
    GWeakRef parent; /* for a message, when settling */
    GString *failures;
} Round;

static GPtrArray *list_unsaved(TlSources *self, GtkWindow *window) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);

    for (guint i = 0; i < self->pages->len; i++) {
        TlSourcePage *page = g_ptr_array_index(self->pages, i);
        TlDocument *file = tl_source_page_get_file(page);
        if (file != NULL && tl_document_get_status(file)->is_edited &&
            (window == NULL || gtk_widget_get_root(GTK_WIDGET(page)) == GTK_ROOT(window)) &&
            !g_ptr_array_find(files, file, NULL))
            g_ptr_array_add(files, g_object_ref(file));
    }
    return files;
}

gboolean tl_sources_has_unsaved(TlSources *self, GtkWindow *window) {
    g_autoptr(GPtrArray) files = list_unsaved(self, window);
    return files->len > 0;
}

void tl_sources_collect_unsaved(TlSources *self, GHashTable *texts) {
    g_autoptr(GPtrArray) files = list_unsaved(self, NULL);

    for (guint i = 0; i < files->len; i++)
        g_hash_table_insert(texts, g_strdup(tl_document_get_path(g_ptr_array_index(files, i))),
                            tl_document_dup_text(g_ptr_array_index(files, i)));
}

static void round_free(gpointer data) {
    Round *round = data;

    g_ptr_array_unref(round->files);
    g_weak_ref_clear(&round->parent);
    g_string_free(round->failures, TRUE);
    g_free(round);
}

static GTask *start_round(TlSources *self, GtkWidget *parent, GtkWindow *window,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data) {
    GTask *task = g_task_new(self, cancellable, callback, user_data);
    Round *round = g_new0(Round, 1);

    round->files = list_unsaved(self, window);
    round->failures = g_string_new(NULL);
    g_weak_ref_init(&round->parent, parent);
    g_task_set_task_data(task, round, round_free);
    return task;
}

static void raise_file(TlSources *self, TlDocument *file) {
    for (guint i = 0; i < self->pages->len; i++)
        if (tl_source_page_get_file(g_ptr_array_index(self->pages, i)) == file)
            panel_widget_raise(g_ptr_array_index(self->pages, i));
}

static void on_saved(GObject *file, GAsyncResult *result, gpointer data) {
    g_autoptr(GTask) task = data;
    Round *round = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;

    if (!tl_document_save_finish(TL_DOCUMENT(file), result, &error)) {
        g_string_append_printf(round->failures, round->failures->len > 0 ? "\n%s" : "%s",
                               error->message);
        raise_file(g_task_get_source_object(task), TL_DOCUMENT(file));
    }
    if (++round->n_saved < round->files->len)
        return;
    if (round->failures->len == 0) {
        g_task_return_boolean(task, TRUE);
        return;
    }

    g_autoptr(GtkWidget) parent = g_weak_ref_get(&round->parent);
    if (parent != NULL)
        tl_dialog_show_error(parent, _("Edits Were Not Saved"), round->failures->str);
    g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", round->failures->str);
}

static void save_round(GTask *task) {
    const Round *round = g_task_get_task_data(task);

    if (round->files->len == 0)
        g_task_return_boolean(task, TRUE);
    for (guint i = 0; i < round->files->len; i++)
        tl_document_save_async(g_ptr_array_index(round->files, i), FALSE, on_saved,
                               g_object_ref(task));
}

void tl_sources_save_all_async(TlSources *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data) {
    g_autoptr(GTask) task = start_round(self, NULL, NULL, cancellable, callback, user_data);
    save_round(task);
}

gboolean tl_sources_save_all_finish(TlSources *self, GAsyncResult *result, GError **error) {
    return g_task_propagate_boolean(G_TASK(result), error);
}

static void on_answered(GtkWidget *parent, const char *answer, gpointer data) {
    g_autoptr(GTask) task = data;
    const Round *round = g_task_get_task_data(task);
    const gboolean discards = g_str_equal(answer, "discard");

    if (g_str_equal(answer, "save")) {
        save_round(task);
        return;
    }
    for (guint i = 0; discards && i < round->files->len; i++)
        tl_document_discard_edits(g_ptr_array_index(round->files, i));
    g_task_return_boolean(task, discards);
}

void tl_sources_settle_async(TlSources *self, GtkWidget *parent, GtkWindow *window,
                             GAsyncReadyCallback callback, gpointer user_data) {
    const TlAnswer answers[] = {{"cancel", _("_Cancel")},
                                {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
                                {0}};
    g_autoptr(GTask) task = start_round(self, parent, window, NULL, callback, user_data);
    const Round *round = g_task_get_task_data(task);
    g_autoptr(GString) message = g_string_new(ngettext(
        "This file has unsaved edits:", "These files have unsaved edits:", round->files->len));

    for (guint i = 0; i < round->files->len; i++) {
        g_autofree char *name =
            g_filename_display_basename(tl_document_get_path(g_ptr_array_index(round->files, i)));
        g_string_append_printf(message, "\n%s", name);
    }
    if (round->files->len == 0)
        g_task_return_boolean(task, TRUE);
    else
        tl_dialog_ask(parent, _("Save Edits?"), message->str, NULL, answers, on_answered,
                      g_object_ref(task));
}

gboolean tl_sources_settle_finish(TlSources *self, GAsyncResult *result) {
    return g_task_propagate_boolean(G_TASK(result), NULL);
}
