#include "tl-sources.h"

#include "tl-build-marks.h"
#include "tl-dialogs.h"
#include "tl-source-page.h"

#include <glib/gi18n.h>

struct _TlSources {
    GObject parent_instance;

    TlBus *bus;
    GPtrArray *pages; /* not owned */
    TlBuildMarks *build_marks;
};

/* Saving or settling the edits of several pages. */
typedef struct {
    GPtrArray *files;
    guint n_saved;
    GWeakRef parent; /* for a message, when settling */
    GString *failures;
} Round;

static guint place_signal;
static guint opened_signal;
static guint saved_signal;

G_DEFINE_FINAL_TYPE(TlSources, tl_sources, G_TYPE_OBJECT)

static const char *get_path(TlSourcePage *page) {
    TlDocument *file = tl_source_page_get_file(page);
    return file != NULL ? tl_document_get_path(file) : NULL;
}

static void forget_page(TlSources *self, TlSourcePage *page) {
    g_ptr_array_remove(self->pages, page);
}

static void on_reloaded(TlSources *self, TlDocument *file) {
    tl_build_marks_apply(self->build_marks, file);
    if (!tl_document_get_status(file)->is_ready)
        g_signal_emit(self, opened_signal, 0, tl_document_get_path(file));
}

static void on_stored(TlSources *self, TlDocument *file) {
    g_signal_emit(self, saved_signal, 0, tl_document_get_path(file));
}

static TlDocument *new_document(TlSources *self, const char *path) {
    TlDocument *file = tl_document_new_for_file(path);

    g_signal_connect_object(file, "reloaded", G_CALLBACK(on_reloaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "stored", G_CALLBACK(on_stored), self, G_CONNECT_SWAPPED);
    return file;
}

/* The page that follows the bus for `path`: its own, or else the preview, or else a new one. */
static TlSourcePage *obtain_page(TlSources *self, const char *path) {
    g_autoptr(TlDocument) file = NULL;
    TlSourcePage *preview = NULL;

    for (guint i = 0; i < self->pages->len; i++) {
        TlSourcePage *page = g_ptr_array_index(self->pages, i);
        const gboolean has_file = g_strcmp0(get_path(page), path) == 0;
        if (gtk_widget_get_root(GTK_WIDGET(page)) == NULL)
            continue;
        if (has_file && !tl_tool_get_pinned(TL_TOOL(page)))
            return page;
        if (has_file)
            g_set_object(&file, tl_source_page_get_file(page));
        else if (tl_source_page_is_preview(page))
            preview = page;
    }
    if (file == NULL && path != NULL)
        file = new_document(self, path);
    if (preview != NULL) {
        tl_source_page_set_file(preview, file);
        return preview;
    }

    TlSourcePage *page = tl_source_page_new(self->bus);
    tl_source_page_set_file(page, file);
    g_ptr_array_add(self->pages, page);
    g_signal_connect_object(page, "destroy", G_CALLBACK(forget_page), self, G_CONNECT_SWAPPED);
    g_signal_emit(self, place_signal, 0, page);
    return page;
}

/* Whether raising the page would cover the tool in which the user is selecting. */
static gboolean would_cover_focus(TlSourcePage *page) {
    GtkWidget *frame = gtk_widget_get_ancestor(GTK_WIDGET(page), PANEL_TYPE_FRAME);
    PanelWidget *front = frame != NULL ? panel_frame_get_visible_child(PANEL_FRAME(frame)) : NULL;

    return front != NULL && !TL_IS_SOURCE_PAGE(front) &&
           gtk_widget_get_focus_child(GTK_WIDGET(front)) != NULL;
}

static void follow_selection(TlSources *self) {
    const TlSelection *selection = tl_bus_get_selection(self->bus);

    if (selection->file == NULL && selection->function == TL_NO_ID)
        return;
    /* A trace needs the room, and few have sources. Those are shown once the user asks for one. */
    if (selection->run != NULL && tl_run_get_trace(selection->run) != NULL &&
        (selection->file == NULL || self->pages->len == 0))
        return;
    for (guint i = 0; i < self->pages->len; i++)
        if (tl_source_page_is_publishing(g_ptr_array_index(self->pages, i)))
            return;

    TlSourcePage *page = obtain_page(self, selection->file);
    if (!would_cover_focus(page))
        panel_widget_raise(PANEL_WIDGET(page));
    tl_source_page_reveal_selection(page);
}

static gboolean is_typing(TlSources *self) {
    for (guint i = 0; i < self->pages->len; i++)
        if (tl_source_page_is_being_typed_in(g_ptr_array_index(self->pages, i)))
            return TRUE;
    return FALSE;
}

static void on_bus_changed(TlSources *self, TlSelectedParts parts) {
    /* A run that ends must not take the page away from under someone's fingers. */
    if ((parts & TL_SELECTED_RUN) &&
        (tl_bus_get_selection(self->bus)->run == NULL || is_typing(self)))
        return;
    if (parts & (TL_SELECTED_SOURCE | TL_SELECTED_FUNCTION))
        follow_selection(self);
}

static void present(TlSourcePage *page) {
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(page));

    tl_source_page_keep(page);
    panel_widget_raise(PANEL_WIDGET(page));
    if (GTK_IS_WINDOW(root) && gtk_widget_get_visible(GTK_WIDGET(root)) &&
        !gtk_window_is_active(GTK_WINDOW(root)))
        gtk_window_present(GTK_WINDOW(root));
    tl_source_page_focus(page);
}

void tl_sources_show_selection(TlSources *self) {
    TlSourcePage *page = obtain_page(self, tl_bus_get_selection(self->bus)->file);

    tl_source_page_reveal_selection(page);
    present(page);
}

void tl_sources_open(TlSources *self, const char *file, guint32 line) {
    TlSourcePage *page = obtain_page(self, file);

    tl_source_page_reveal_current_line(page, line);
    present(page);
}

void tl_sources_open_at(TlSources *self, const char *file, guint32 line, guint32 column) {
    TlSourcePage *page = obtain_page(self, file);

    tl_source_page_point_at(page, line, column);
    present(page);
}

void tl_sources_set_diagnostics(TlSources *self, const TlSourceDiagnostic *diagnostics,
                                gsize count) {
    tl_build_marks_free(self->build_marks);
    self->build_marks = tl_build_marks_new(diagnostics, count);
    for (guint i = 0; i < self->pages->len; i++) {
        TlDocument *file = tl_source_page_get_file(g_ptr_array_index(self->pages, i));
        if (file != NULL)
            tl_build_marks_apply(self->build_marks, file);
    }
}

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

static void tl_sources_finalize(GObject *object) {
    TlSources *self = TL_SOURCES(object);

    g_ptr_array_unref(self->pages);
    tl_build_marks_free(self->build_marks);
    g_object_unref(self->bus);
    G_OBJECT_CLASS(tl_sources_parent_class)->finalize(object);
}

static void tl_sources_class_init(TlSourcesClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_sources_finalize;
    gtk_source_init();
    /* As a pointer, the page reaches the handler still floating. */
    place_signal = g_signal_new("place", TL_TYPE_SOURCES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
    opened_signal = g_signal_new("opened", TL_TYPE_SOURCES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
    saved_signal = g_signal_new("saved", TL_TYPE_SOURCES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void tl_sources_init(TlSources *self) {
    self->pages = g_ptr_array_new();
    self->build_marks = tl_build_marks_new(NULL, 0);
}

TlSources *tl_sources_new(TlBus *bus) {
    TlSources *self = g_object_new(TL_TYPE_SOURCES, NULL);

    self->bus = g_object_ref(bus);
    g_signal_connect_object(bus, "changed", G_CALLBACK(on_bus_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(bus, "repeated", G_CALLBACK(follow_selection), self, G_CONNECT_SWAPPED);
    return self;
}
