#include "tl-save-prompt.h"

static void on_saved(GObject *file, GAsyncResult *result, gpointer data) {
    g_autoptr(GTask) task = data;

    /* The page says what went wrong; libpanel would only log any other error. */
    if (tl_document_save_finish(TL_DOCUMENT(file), result, NULL))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Not saved");
}

static gboolean save(TlDocument *file, GTask *task) {
    tl_document_save_async(file, FALSE, on_saved, g_object_ref(task));
    return TRUE;
}

void tl_save_prompt_attach(PanelWidget *page, TlDocument *file) {
    if (file == NULL) {
        panel_widget_set_save_delegate(page, NULL);
        return;
    }

    g_autofree char *name = g_filename_display_basename(tl_document_get_path(file));
    g_autoptr(PanelSaveDelegate) delegate = panel_save_delegate_new();

    panel_save_delegate_set_title(delegate, name);
    g_signal_connect_object(delegate, "save", G_CALLBACK(save), file, G_CONNECT_SWAPPED);
    g_signal_connect_object(delegate, "discard", G_CALLBACK(tl_document_discard_edits), file,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(delegate, "discard", G_CALLBACK(panel_widget_close), page,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(delegate, "close", G_CALLBACK(panel_widget_close), page,
                            G_CONNECT_SWAPPED);
    panel_widget_set_save_delegate(page, delegate);
}
