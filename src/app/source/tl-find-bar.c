#include "tl-find-bar.h"

#include "tl-config.h"

#include <glib/gi18n.h>

struct _TlFindBar {
    AdwBin parent_instance;

    GtkSearchBar *bar;
    GtkEditable *entry;
    GtkLabel *count;

    TlCodeView *code;
    GtkSourceSearchContext *search;
};

typedef enum {
    STEP_HERE,
    STEP_NEXT,
    STEP_PREVIOUS,
} Step;

G_DEFINE_FINAL_TYPE(TlFindBar, tl_find_bar, ADW_TYPE_BIN)

static GtkTextView *get_view(TlFindBar *self) {
    return tl_code_view_get_text_view(self->code);
}

static void show_count(TlFindBar *self) {
    const int count =
        self->search != NULL ? gtk_source_search_context_get_occurrences_count(self->search) : -1;
    g_autofree char *text = g_strdup_printf(ngettext("%'d match", "%'d matches", count), count);

    gtk_label_set_text(self->count, count >= 0 ? text : "");
}

static void stop_search(TlFindBar *self) {
    g_clear_object(&self->search);
    show_count(self);
}

static void search_for(TlFindBar *self, const char *text) {
    if (self->search == NULL) {
        g_autoptr(GtkSourceSearchSettings) settings =
            g_object_new(GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL);
        self->search = gtk_source_search_context_new(
            GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(get_view(self))), settings);
        g_signal_connect_object(self->search, "notify::occurrences-count", G_CALLBACK(show_count),
                                self, G_CONNECT_SWAPPED);
    }
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               text);
}

static void find(TlFindBar *self, const char *text, Step step) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(get_view(self));
    GtkTextIter from;
    GtkTextIter to;
    GtkTextIter start;
    GtkTextIter end;

    search_for(self, text);
    gtk_text_buffer_get_selection_bounds(buffer, &from, &to);
    if (step == STEP_PREVIOUS
            ? gtk_source_search_context_backward(self->search, &from, &start, &end, NULL)
            : gtk_source_search_context_forward(self->search, step == STEP_NEXT ? &to : &from,
                                                &start, &end, NULL)) {
        gtk_text_buffer_select_range(buffer, &start, &end);
        gtk_text_view_scroll_to_mark(get_view(self), gtk_text_buffer_get_insert(buffer), 0.2, FALSE,
                                     0, 0);
    }
}

/* Returns whether the entry asks for a line. */
static gboolean go(TlFindBar *self, Step step) {
    const char *text = gtk_editable_get_text(self->entry);
    guint64 line = 0;

    if (*text == ':' && tl_code_view_get_document(self->code) != NULL &&
        g_ascii_string_to_unsigned(text + 1, 10, 1, G_MAXINT, &line, NULL)) {
        stop_search(self);
        tl_code_view_go_to(self->code, (guint32)line, 0);
        return TRUE;
    }
    if (*text == '\0' || g_str_equal(text, ":"))
        stop_search(self);
    else
        find(self, text, step);
    return FALSE;
}

static void on_changed(TlFindBar *self) {
    go(self, STEP_HERE);
}

static void go_forward(TlFindBar *self) {
    if (go(self, STEP_NEXT))
        gtk_search_bar_set_search_mode(self->bar, FALSE);
}

static void go_back(TlFindBar *self) {
    go(self, STEP_PREVIOUS);
}

static void on_mode_changed(TlFindBar *self) {
    if (gtk_search_bar_get_search_mode(self->bar))
        return;
    stop_search(self);
    gtk_widget_grab_focus(GTK_WIDGET(get_view(self)));
}

static void open_with(TlFindBar *self, const char *text) {
    gtk_search_bar_set_search_mode(self->bar, TRUE);
    gtk_editable_set_text(self->entry, text);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

void tl_find_bar_ask_for_text(TlFindBar *self) {
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(get_view(self)), &start, &end);
    g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
    open_with(self, strchr(selected, '\n') == NULL ? selected : "");
    gtk_editable_select_region(self->entry, 0, -1);
}

void tl_find_bar_ask_for_line(TlFindBar *self) {
    open_with(self, ":");
    gtk_editable_set_position(self->entry, -1);
}

void tl_find_bar_attach(TlFindBar *self, TlCodeView *code) {
    self->code = code;
    g_signal_connect_object(get_view(self), "notify::buffer", G_CALLBACK(stop_search), self,
                            G_CONNECT_SWAPPED);
}

static void tl_find_bar_dispose(GObject *object) {
    g_clear_object(&TL_FIND_BAR(object)->search);
    G_OBJECT_CLASS(tl_find_bar_parent_class)->dispose(object);
}

static void tl_find_bar_class_init(TlFindBarClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_find_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/find-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, bar);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, entry);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, count);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_mode_changed);
    gtk_widget_class_bind_template_callback(widget_class, go_forward);
    gtk_widget_class_bind_template_callback(widget_class, go_back);
}

static void tl_find_bar_init(TlFindBar *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_search_bar_connect_entry(self->bar, self->entry);
}
