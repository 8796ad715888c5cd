#include "tl-hypertext-private.h"

#include "tl-band-view.h"

#include <glib/gi18n.h>

#define LINK_TAG "link"
#define UNDERLINE_TAG "link-under-pointer"

/* Only lines near the view are coloured, so a long file costs no more than a short one. */
enum {
    MARGIN_LINES = 80
};

static GtkTextTag *ensure_tag(TlHypertext *self, const char *name) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(tl_hypertext_get_buffer(self));
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name);

    if (tag != NULL)
        return tag;
    if (g_str_equal(name, UNDERLINE_TAG))
        return gtk_text_buffer_create_tag(buffer, name, "underline", PANGO_UNDERLINE_SINGLE, NULL);
    return gtk_text_buffer_create_tag(buffer, name, NULL);
}

static GtkTextTag *ensure_link_tag(TlHypertext *self) {
    GtkTextTag *tag = ensure_tag(self, LINK_TAG);
    g_autoptr(GdkRGBA) colour = NULL;
    GdkRGBA wanted;

    gdk_rgba_parse(&wanted, adw_style_manager_get_dark(adw_style_manager_get_default())
                                ? "#99c1f1"
                                : "#1a5fb4");
    g_object_get(tag, "foreground-rgba", &colour, NULL);
    if (colour == NULL || !gdk_rgba_equal(colour, &wanted))
        g_object_set(tag, "foreground-rgba", &wanted, NULL);
    return tag;
}

/* An edit may have put a name into a comment. */
static void paint_line(TlHypertext *self, GtkTextTag *tag, int line) {
    TlTrackingBuffer *buffer = tl_hypertext_get_buffer(self);
    g_autoptr(GArray) links = tl_name_links_list_in_line(self->links, buffer, line + 1);

    for (guint i = 0; i < links->len; i++) {
        const TlNameLink *link = &g_array_index(links, TlNameLink, i);
        GtkTextIter start;

        gtk_text_buffer_get_iter_at_line_offset(GTK_TEXT_BUFFER(buffer), &start, line,
                                                link->offset);
        if (!link->is_marked ||
            gtk_source_buffer_iter_has_context_class(GTK_SOURCE_BUFFER(buffer), &start, "comment"))
            continue;

        GtkTextIter end = start;
        gtk_text_iter_forward_chars(&end, link->n_characters);
        gtk_text_buffer_apply_tag(GTK_TEXT_BUFFER(buffer), tag, &start, &end);
    }
}

static void paint_lines(TlHypertext *self, int first_line, int end_line) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(tl_hypertext_get_buffer(self));
    GtkTextIter start;
    GtkTextIter end;

    if (first_line >= end_line)
        return;

    GtkTextTag *tag = ensure_link_tag(self);
    gtk_text_buffer_get_iter_at_line(buffer, &start, first_line);
    gtk_text_buffer_get_iter_at_line(buffer, &end, end_line);
    gtk_text_buffer_remove_tag(buffer, tag, &start, &end);
    if (self->links != NULL &&
        tl_document_get_status(tl_code_view_get_document(self->code))->is_edited)
        gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(buffer), &start, &end);
    for (int line = first_line; self->links != NULL && line < end_line; line++)
        paint_line(self, tag, line);
}

static void paint_links(TlHypertext *self) {
    GtkTextView *view = tl_code_view_get_text_view(self->code);
    const int n_lines = gtk_text_buffer_get_line_count(gtk_text_view_get_buffer(view));
    GdkRectangle visible;
    GtkTextIter top;
    GtkTextIter bottom;

    gtk_text_view_get_visible_rect(view, &visible);
    gtk_text_view_get_line_at_y(view, &top, visible.y, NULL);
    gtk_text_view_get_line_at_y(view, &bottom, visible.y + visible.height, NULL);

    const int first = gtk_text_iter_get_line(&top);
    const int last = MIN(gtk_text_iter_get_line(&bottom), first + 4 * MARGIN_LINES);
    if (n_lines != self->n_lines || first < self->first_painted || last >= self->end_painted) {
        self->first_edited = self->first_painted = MAX(first - MARGIN_LINES, 0);
        self->end_edited = self->end_painted = MIN(last + MARGIN_LINES, n_lines);
    }
    paint_lines(self, MAX(self->first_edited, self->first_painted),
                MIN(self->end_edited, self->end_painted));
    self->first_edited = G_MAXINT;
    self->end_edited = 0;
    self->n_lines = n_lines;
}

static void paint_band(TlHypertext *self) {
    const TlSelection *selection = tl_tool_get_selection(self->tool);
    const TlSymbol *symbol = tl_selection_get_symbol(selection);
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    GtkTextView *view = tl_code_view_get_text_view(self->code);
    guint32 first = 0;
    guint32 last = 0;
    const gboolean is_here =
        symbol != NULL && self->links != NULL &&
        tl_name_links_find_extent(self->links, tl_hypertext_get_buffer(self), symbol->id,
                                  gtk_text_iter_get_line(&cursor) + 1, &first, &last);
    g_autofree char *description =
        is_here ? g_strdup_printf(_("%s, lines %u to %u"), symbol->qualified, first, last) : NULL;

    tl_band_view_set_band(TL_BAND_VIEW(view), is_here ? first : 0, last);
    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   is_here ? description : "", -1);
}

static gboolean paint(gpointer data) {
    TlHypertext *self = data;

    self->paint_source = 0;
    if (tl_code_view_get_document(self->code) != NULL) {
        paint_links(self);
        paint_band(self);
        tl_hypertext_update_actions(self);
    }
    return G_SOURCE_REMOVE;
}

/* Before the next frame. */
void tl_hypertext_paint_soon(TlHypertext *self) {
    if (self->paint_source == 0)
        self->paint_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, paint, self, NULL);
}

void tl_hypertext_repaint(TlHypertext *self) {
    self->end_painted = 0;
    tl_hypertext_paint_soon(self);
}

void tl_hypertext_underline(TlHypertext *self, const GtkTextIter *start, int n_characters) {
    if (start == NULL && !self->is_underlining)
        return;

    GtkTextTag *tag = ensure_tag(self, UNDERLINE_TAG);
    self->is_underlining = start != NULL;
    tl_tracking_buffer_remove_tag(tl_hypertext_get_buffer(self), tag);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(tl_code_view_get_text_view(self->code)),
                                    start != NULL ? "pointer" : "text");
    if (start == NULL)
        return;

    GtkTextIter end = *start;
    gtk_text_iter_forward_chars(&end, n_characters);
    gtk_text_buffer_apply_tag(gtk_text_iter_get_buffer(start), tag, start, &end);
}

static void on_edited(TlHypertext *self, const GtkTextIter *place) {
    self->first_edited = MIN(self->first_edited, gtk_text_iter_get_line(place));
    self->end_edited = MAX(self->end_edited, gtk_text_iter_get_line(place) + 1);
    if (gtk_text_buffer_get_line_count(gtk_text_iter_get_buffer(place)) != self->n_lines)
        self->end_painted = 0;
    tl_hypertext_paint_soon(self);
}

void tl_hypertext_init_painting(TlHypertext *self) {
    GtkAdjustment *scroll =
        gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(tl_code_view_get_text_view(self->code)));

    g_signal_group_connect_data(self->buffer_signals, "insert-text", G_CALLBACK(on_edited), self,
                                NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_group_connect_data(self->buffer_signals, "delete-range", G_CALLBACK(on_edited), self,
                                NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_group_connect_swapped(self->buffer_signals, "notify::cursor-position",
                                   G_CALLBACK(tl_hypertext_paint_soon), self);
    g_signal_group_connect_swapped(self->buffer_signals, "notify::style-scheme",
                                   G_CALLBACK(tl_hypertext_repaint), self);
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(tl_hypertext_paint_soon), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(scroll, "notify::page-size", G_CALLBACK(tl_hypertext_paint_soon), self,
                            G_CONNECT_SWAPPED);
}
