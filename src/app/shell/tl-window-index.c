#include "tl-window-private.h"

/* Another editor, or git, may have been at work meanwhile. */
static void on_activity(TlIndexer *indexer, GParamSpec *spec, GtkWindow *window) {
    if (gtk_window_is_active(window))
        tl_indexer_request(indexer);
}

void tl_window_init_index(TlWindow *self) {
    TlProject *project = self->workspace->project;
    if (project == NULL)
        return;

    self->indexer = tl_indexer_new(project, self->bus);
    tl_index_button_follow(self->index_button, self->indexer, self->sources,
                           tl_project_get_folder(project));
    g_signal_connect_object(self->sources, "opened", G_CALLBACK(tl_indexer_add_file), self->indexer,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->sources, "saved", G_CALLBACK(tl_indexer_request), self->indexer,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->runner, "finished", G_CALLBACK(tl_indexer_request), self->indexer,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self, "notify::is-active", G_CALLBACK(on_activity), self->indexer,
                            G_CONNECT_SWAPPED);
}
