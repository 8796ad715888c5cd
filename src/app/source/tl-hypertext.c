#include "tl-hypertext-private.h"

#include "tl-background.h"
#include "tl-spots.h"

#include <glib/gi18n.h>

typedef struct {
    TlIndex *index;
    char *file;
    GBytes *bytes;
    const char *charset;
    TlNameLinks *links;
} Loading;

G_DEFINE_FINAL_TYPE(TlHypertext, tl_hypertext, G_TYPE_OBJECT)

static TlDocument *get_document(TlHypertext *self) {
    return tl_code_view_get_document(self->code);
}

TlTrackingBuffer *tl_hypertext_get_buffer(TlHypertext *self) {
    return tl_document_get_buffer(get_document(self));
}

static TlVersion *new_indexed_version(TlHypertext *self) {
    return self->indexed != NULL
               ? tl_version_new(self->indexed, tl_document_get_status(get_document(self))->charset)
               : NULL;
}

static void take_links(TlHypertext *self, TlNameLinks *links) {
    g_clear_pointer(&self->links, tl_name_links_free);
    self->links = links;
    tl_hypertext_repaint(self);
}

static void load(gpointer data) {
    Loading *job = data;
    job->links = tl_name_links_new(job->index, job->file, tl_version_new(job->bytes, job->charset));
}

static void on_loaded(gpointer data, gpointer self) {
    take_links(self, g_steal_pointer(&((Loading *)data)->links));
}

static void loading_free(gpointer data) {
    Loading *job = data;

    g_clear_pointer(&job->links, tl_name_links_free);
    g_bytes_unref(job->bytes);
    g_free(job->file);
    tl_index_unref(job->index);
    g_free(job);
}

static void start_loading(TlHypertext *self) {
    static const TlBackgroundWork work = {load, on_loaded, loading_free};
    Loading *job = g_new(Loading, 1);

    *job =
        (Loading){tl_index_ref(self->index), g_strdup(tl_document_get_path(get_document(self))),
                  g_bytes_ref(self->indexed), tl_document_get_status(get_document(self))->charset};
    tl_background_start(&self->loading, &work, job, self);
}

void tl_hypertext_wait_for_links(TlHypertext *self) {
    if (self->loading == NULL)
        return;
    tl_background_cancel(&self->loading);
    take_links(self, tl_name_links_new(self->index, tl_document_get_path(get_document(self)),
                                       new_indexed_version(self)));
}

static void forget_index(TlHypertext *self) {
    tl_background_cancel(&self->loading);
    g_clear_pointer(&self->index, tl_index_unref);
    g_clear_pointer(&self->saved, g_bytes_unref);
    g_clear_pointer(&self->indexed, g_bytes_unref);
}

static int get_cursor_offset(TlHypertext *self) {
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    return gtk_text_iter_get_offset(&cursor);
}

void tl_hypertext_update(TlHypertext *self, TlSpotText text) {
    TlIndex *index = tl_code_get_index(tl_tool_get_selection(self->tool)->code);
    GBytes *saved = tl_document_get_status(get_document(self))->bytes;

    self->text = text;
    tl_hypertext_paint_soon(self);
    if (index == self->index && saved == self->saved)
        return;

    GBytes *indexed = tl_name_links_find_indexed(index, tl_document_get_path(get_document(self)),
                                                 tl_hypertext_get_buffer(self));
    forget_index(self);
    self->index = tl_index_ref(index);
    self->saved = g_bytes_ref(saved);
    if (indexed == NULL) {
        take_links(self, NULL);
        return;
    }
    self->indexed = g_bytes_ref(indexed);
    if (self->links == NULL || self->links->index != index)
        start_loading(self);
    if (self->unsure_offset == get_cursor_offset(self))
        tl_hypertext_reveal_spot(self);
}

void tl_hypertext_reveal_spot(TlHypertext *self) {
    const TlSelection *selection = tl_tool_get_selection(self->tool);
    const TlSymbol *symbol = tl_selection_get_symbol(selection);
    const TlSpot *spot = &selection->spot;
    const gboolean is_indexed = spot->text == TL_SPOT_IN_INDEXED_TEXT;
    const gboolean names_symbol = is_indexed && symbol != NULL &&
                                  g_strcmp0(symbol->file, selection->file) == 0 &&
                                  g_strcmp0(symbol->name, spot->context) == 0;
    g_autoptr(TlVersion) indexed = is_indexed ? new_indexed_version(self) : NULL;
    GtkTextIter start;

    const int was_unsure = self->unsure_offset;
    self->unsure_offset = -1;
    if (spot->column == 0 ||
        g_strcmp0(selection->file, tl_document_get_path(get_document(self))) != 0)
        return;

    gboolean is_there = tl_spot_find(spot, tl_hypertext_get_buffer(self), indexed, &start);
    /* A step of the history may be older than the index. */
    if (!is_there && names_symbol && indexed != NULL)
        is_there = tl_tracking_buffer_locate(tl_hypertext_get_buffer(self), indexed, symbol->line,
                                             symbol->column, &start);
    if (!is_there && is_indexed && indexed == NULL)
        self->unsure_offset = gtk_text_iter_get_offset(&start);
    if (self->unsure_offset >= 0 && self->unsure_offset != was_unsure)
        gtk_widget_activate_action(GTK_WIDGET(self->tool), "project.toast", "s",
                                   _("This file has changed since it was indexed"));

    GtkTextIter end = start;
    gtk_text_iter_forward_chars(&end, is_there ? (int)spot->n_marked : 0);
    if (names_symbol && spot->line == symbol->line)
        tl_code_view_show_start(self->code, &start, symbol->last_line - symbol->line + 1);
    else
        tl_code_view_select(self->code, &start, &end);
}

/* Where one name means several things, the one that is written there counts. */
static int rank_meaning(const TlHypertext *self, const TlNameLink *link) {
    const TlSymbol *symbol = tl_index_get_symbol(self->links->index, link->occurrence.symbol);

    if (symbol != NULL && symbol->kind == TL_SYMBOL_MACRO)
        return 3;
    return symbol != NULL && symbol->kind == TL_SYMBOL_CONSTRUCTOR ? 2 : 1;
}

GArray *tl_hypertext_list_links_at(TlHypertext *self, const GtkTextIter *place,
                                   gboolean may_end_there) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(TlNameLink));
    const int offset = gtk_text_iter_get_line_offset(place);
    int best = 0;

    if (self->links == NULL)
        return found;

    g_autoptr(GArray) links = tl_name_links_list_in_line(self->links, tl_hypertext_get_buffer(self),
                                                         gtk_text_iter_get_line(place) + 1);
    for (guint i = 0; i < links->len; i++) {
        const TlNameLink *link = &g_array_index(links, TlNameLink, i);
        const int end = link->offset + link->n_characters;
        if (offset < link->offset || offset > end || (offset == end && !may_end_there))
            continue;

        const int rank = rank_meaning(self, link) + (offset < end ? 4 : 0);
        if (rank > best)
            g_array_set_size(found, 0);
        if (rank >= best)
            g_array_append_val(found, *link);
        best = MAX(best, rank);
    }
    return found;
}

const TlSymbol *tl_hypertext_find_enclosing(TlHypertext *self) {
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    const TlSymbol *definition =
        self->links != NULL
            ? tl_name_links_find_enclosing(self->links, tl_hypertext_get_buffer(self),
                                           gtk_text_iter_get_line(&cursor) + 1)
            : NULL;

    return definition != NULL
               ? tl_code_get_symbol(tl_tool_get_selection(self->tool)->code, definition->id)
               : NULL;
}

gboolean tl_hypertext_is_publishing(TlHypertext *self) {
    return self->is_publishing;
}

static void on_document_changed(TlHypertext *self) {
    tl_background_cancel(&self->resolving);
    forget_index(self);
    take_links(self, NULL);
    self->unsure_offset = -1;
    g_signal_group_set_target(self->buffer_signals, tl_hypertext_get_buffer(self));
}

static void tl_hypertext_dispose(GObject *object) {
    TlHypertext *self = TL_HYPERTEXT(object);

    forget_index(self);
    tl_background_cancel(&self->resolving);
    g_clear_pointer(&self->links, tl_name_links_free);
    g_clear_pointer(&self->choices, g_ptr_array_unref);
    g_clear_object(&self->buffer_signals);
    if (self->actions != NULL)
        gtk_widget_insert_action_group(GTK_WIDGET(self->code), "links", NULL);
    g_clear_object(&self->actions);
    g_clear_handle_id(&self->paint_source, g_source_remove);
    G_OBJECT_CLASS(tl_hypertext_parent_class)->dispose(object);
}

static void tl_hypertext_class_init(TlHypertextClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_hypertext_dispose;
}

static void tl_hypertext_init(TlHypertext *self) {
    self->buffer_signals = g_signal_group_new(GTK_TYPE_TEXT_BUFFER);
    self->choices = g_ptr_array_new_with_free_func((GDestroyNotify)tl_selection_unref);
    self->unsure_offset = -1;
}

TlHypertext *tl_hypertext_new(TlCodeView *code, TlTool *tool) {
    TlHypertext *self = g_object_new(TL_TYPE_HYPERTEXT, NULL);

    self->code = code;
    self->tool = tool;
    g_signal_connect_object(code, "document-changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    tl_hypertext_init_painting(self);
    tl_hypertext_init_actions(self);
    tl_hypertext_init_pointer(self);
    return self;
}
