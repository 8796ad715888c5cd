#include "tl-status-bar.h"

#include "tl-config.h"

#include <glib/gi18n.h>

struct _TlStatusBar {
    GtkBox parent_instance;

    GtkButton *position;
    GtkMenuButton *indentation;
    GtkLabel *encoding;
    GtkLabel *line_ends;

    TlCodeView *code;
    GSimpleActionGroup *actions;
    GSignalGroup *document_signals;
    GSignalGroup *buffer_signals;
    guint position_source;
};

G_DEFINE_FINAL_TYPE(TlStatusBar, tl_status_bar, GTK_TYPE_BOX)

static gboolean show_position(gpointer data) {
    TlStatusBar *self = data;
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    g_autofree char *text = g_strdup_printf(_("Ln %d, Col %d"), gtk_text_iter_get_line(&cursor) + 1,
                                            gtk_text_iter_get_line_offset(&cursor) + 1);

    gtk_button_set_label(self->position, text);
    self->position_source = 0;
    return G_SOURCE_REMOVE;
}

/* Replace All moves the cursor thousands of times. */
static void on_cursor_moved(TlStatusBar *self) {
    if (self->position_source == 0)
        self->position_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, show_position, self, NULL);
}

static void set_state(TlStatusBar *self, const char *action, GVariant *state) {
    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), action)), state);
}

static void show_format(TlStatusBar *self) {
    static const char *const line_ends[] = {[TL_LINE_ENDS_LF] = "LF",
                                            [TL_LINE_ENDS_CRLF] = "CRLF",
                                            [TL_LINE_ENDS_CR] = "CR",
                                            [TL_LINE_ENDS_MIXED] = N_("Mixed")};
    const TlDocumentStatus *status = tl_document_get_status(tl_code_view_get_document(self->code));
    const TlIndentation indentation = status->indentation;
    g_autofree char *blanks =
        g_strdup_printf(indentation.uses_tabs ? _("Tabs: %d") : _("Spaces: %d"), indentation.width);
    g_autofree char *encoding =
        g_strdup_printf(status->has_byte_order_mark ? _("%s with BOM") : "%s", status->charset);

    gtk_menu_button_set_label(self->indentation, blanks);
    gtk_label_set_text(self->encoding, encoding);
    gtk_label_set_text(self->line_ends, _(line_ends[status->line_ends]));
    set_state(self, "tabs", g_variant_new_boolean(indentation.uses_tabs));
    set_state(self, "width", g_variant_new_int32(indentation.width));
}

static void on_document_changed(TlStatusBar *self) {
    TlDocument *document = tl_code_view_get_document(self->code);

    g_signal_group_set_target(self->document_signals, document);
    g_signal_group_set_target(self->buffer_signals, tl_document_get_buffer(document));
    on_cursor_moved(self);
    show_format(self);
}

static void change_indentation(GSimpleAction *action, GVariant *value, gpointer data) {
    TlDocument *document = tl_code_view_get_document(TL_STATUS_BAR(data)->code);

    if (document == NULL)
        return;

    TlIndentation indentation = tl_document_get_status(document)->indentation;
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN))
        indentation.uses_tabs = g_variant_get_boolean(value);
    else
        indentation.width = g_variant_get_int32(value);
    indentation.tab_width = indentation.width;
    tl_document_set_indentation(document, indentation);
}

void tl_status_bar_attach(TlStatusBar *self, TlCodeView *code) {
    self->code = code;
    g_signal_connect_object(code, "document-changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
}

static void tl_status_bar_dispose(GObject *object) {
    TlStatusBar *self = TL_STATUS_BAR(object);

    g_clear_object(&self->document_signals);
    g_clear_object(&self->buffer_signals);
    g_clear_object(&self->actions);
    g_clear_handle_id(&self->position_source, g_source_remove);
    G_OBJECT_CLASS(tl_status_bar_parent_class)->dispose(object);
}

static void tl_status_bar_class_init(TlStatusBarClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_status_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/status-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, TlStatusBar, position);
    gtk_widget_class_bind_template_child(widget_class, TlStatusBar, indentation);
    gtk_widget_class_bind_template_child(widget_class, TlStatusBar, encoding);
    gtk_widget_class_bind_template_child(widget_class, TlStatusBar, line_ends);
}

static void tl_status_bar_init(TlStatusBar *self) {
    static const GActionEntry entries[] = {{"tabs", NULL, "b", "false", change_indentation},
                                           {"width", NULL, "i", "4", change_indentation}};

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "indent", G_ACTION_GROUP(self->actions));
    gtk_widget_init_template(GTK_WIDGET(self));

    self->document_signals = g_signal_group_new(TL_TYPE_DOCUMENT);
    self->buffer_signals = g_signal_group_new(GTK_TYPE_TEXT_BUFFER);
    g_signal_group_connect_swapped(self->document_signals, "updated", G_CALLBACK(show_format),
                                   self);
    g_signal_group_connect_swapped(self->buffer_signals, "notify::cursor-position",
                                   G_CALLBACK(on_cursor_moved), self);
}
