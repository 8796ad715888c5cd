#include "tl-sources-private.h"

static guint place_signal;
static guint opened_signal;
static guint saved_signal;
static guint draft_failed_signal;

G_DEFINE_FINAL_TYPE(TlSources, tl_sources, G_TYPE_OBJECT)

static const char *get_path(TlSourcePage *page) {
    TlDocument *file = tl_source_page_get_file(page);
    return file != NULL ? tl_document_get_path(file) : NULL;
}

static void forget_page(TlSources *self, TlSourcePage *page) {
    g_ptr_array_remove(self->pages, page);
}

static gboolean is_indexed_otherwise(TlSources *self, TlDocument *file) {
    TlIndex *index = tl_code_get_index(tl_bus_get_selection(self->bus)->code);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(tl_document_get_status(file)->bytes, &size);

    return tl_index_find_file(index, tl_document_get_path(file)) != NULL &&
           !tl_index_has_text(index, tl_document_get_path(file), bytes, size);
}

static void on_reloaded(TlSources *self, TlDocument *file) {
    tl_build_marks_apply(self->build_marks, file);
    if (tl_document_get_status(file)->is_ready)
        return;
    g_signal_emit(self, opened_signal, 0, tl_document_get_path(file));
    if (is_indexed_otherwise(self, file))
        g_signal_emit(self, saved_signal, 0, tl_document_get_path(file));
}

static void on_stored(TlSources *self, TlDocument *file) {
    g_signal_emit(self, saved_signal, 0, tl_document_get_path(file));
}

static void watch(TlSources *self, TlDocument *file, const char *draft_name) {
    g_signal_connect_object(file, "reloaded", G_CALLBACK(on_reloaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "stored", G_CALLBACK(on_stored), self, G_CONNECT_SWAPPED);
    if (self->draft_keeper != NULL)
        tl_draft_keeper_watch(self->draft_keeper, file, draft_name);
}

static TlSourcePage *add_page(TlSources *self, TlDocument *file) {
    TlSourcePage *page = tl_source_page_new(self->bus);

    tl_source_page_set_file(page, file);
    g_ptr_array_add(self->pages, page);
    g_signal_connect_object(page, "destroy", G_CALLBACK(forget_page), self, G_CONNECT_SWAPPED);
    g_signal_emit(self, place_signal, 0, page);
    return page;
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
    if (file == NULL && path != NULL) {
        file = tl_document_new_for_file(path);
        watch(self, file, NULL);
    }
    if (preview == NULL)
        return add_page(self, file);
    tl_source_page_set_file(preview, file);
    return preview;
}

/* Whether raising the page would cover the tool in which the user is selecting. */
static gboolean would_cover_focus(TlSourcePage *page) {
    GtkWidget *frame = gtk_widget_get_ancestor(GTK_WIDGET(page), PANEL_TYPE_FRAME);
    PanelWidget *front = frame != NULL ? panel_frame_get_visible_child(PANEL_FRAME(frame)) : NULL;

    return front != NULL && !TL_IS_SOURCE_PAGE(front) &&
           gtk_widget_get_focus_child(GTK_WIDGET(front)) != NULL;
}

static TlCodeView *find_focused_code(TlSources *self) {
    for (guint i = 0; i < self->pages->len; i++) {
        TlCodeView *code = tl_source_page_get_code(g_ptr_array_index(self->pages, i));
        if (gtk_widget_has_focus(GTK_WIDGET(tl_code_view_get_text_view(code))))
            return code;
    }
    return NULL;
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

    /* Whoever reads a text by keyboard goes on in the next. */
    const gboolean moves_focus = find_focused_code(self) != NULL;
    TlSourcePage *page = obtain_page(self, selection->file);
    if (!would_cover_focus(page))
        panel_widget_raise(PANEL_WIDGET(page));
    tl_source_page_reveal_selection(page);
    if (moves_focus)
        tl_source_page_focus(page);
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

char *tl_sources_dup_selected_phrase(TlSources *self) {
    TlCodeView *code = find_focused_code(self);
    return code != NULL ? tl_code_view_dup_selected_phrase(code) : NULL;
}

static void on_draft_failed(TlSources *self, const char *message) {
    g_signal_emit(self, draft_failed_signal, 0, message);
}

static gboolean raise_page(gpointer page) {
    panel_widget_raise(page);
    return G_SOURCE_REMOVE;
}

void tl_sources_keep_drafts(TlSources *self, const char *project) {
    TlDrafts *drafts = tl_drafts_new(project);
    g_autoptr(GPtrArray) found = tl_drafts_claim(drafts);

    self->draft_keeper = tl_draft_keeper_new(drafts);
    g_signal_connect_object(self->draft_keeper, "failed", G_CALLBACK(on_draft_failed), self,
                            G_CONNECT_SWAPPED);
    for (guint i = 0; i < found->len; i++) {
        const TlDraft *draft = g_ptr_array_index(found, i);
        g_autoptr(TlDocument) file =
            tl_document_new_for_draft(draft->file, draft->base, draft->text);

        watch(self, file, draft->name);
        TlSourcePage *page = add_page(self, file);
        tl_source_page_keep(page);
        /* After the page of the first selection has opened. */
        g_idle_add_full(G_PRIORITY_HIGH, raise_page, g_object_ref(page), g_object_unref);
    }
}

static void tl_sources_finalize(GObject *object) {
    TlSources *self = TL_SOURCES(object);

    g_ptr_array_unref(self->pages);
    g_clear_object(&self->draft_keeper);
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
    draft_failed_signal = g_signal_new("draft-failed", TL_TYPE_SOURCES, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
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
