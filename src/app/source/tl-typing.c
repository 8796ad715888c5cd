#include "tl-typing.h"

#include "tl-editing.h"

static void toggle_comment(GSimpleAction *action, GVariant *parameter, gpointer code) {
    if (!tl_editing_toggle_comment(tl_document_get_buffer(tl_code_view_get_document(code))))
        gtk_widget_error_bell(code);
}

static gboolean on_key(GtkEventController *controller, guint key, guint key_code,
                       GdkModifierType state, TlCodeView *code) {
    GtkTextView *view = tl_code_view_get_text_view(code);
    const GdkModifierType held = state & gtk_accelerator_get_default_mod_mask() & ~GDK_SHIFT_MASK;
    const gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

    if (!gtk_text_view_get_editable(view))
        return FALSE;
    /* GTK has this key for Select All. */
    if (held == GDK_CONTROL_MASK && (key == GDK_KEY_slash || key == GDK_KEY_KP_Divide))
        return gtk_widget_activate_action(GTK_WIDGET(code), "typing.toggle-comment", NULL);
    if (held != 0 || (!is_enter && key != GDK_KEY_braceright))
        return FALSE;

    TlDocument *document = tl_code_view_get_document(code);
    TlTrackingBuffer *buffer = tl_document_get_buffer(document);
    /* An input method comes first: it types the brace, and Enter may end what it composes. */
    const gboolean is_typed = gtk_text_view_im_context_filter_keypress(
        view, gtk_event_controller_get_current_event(controller));

    if (is_enter && !is_typed)
        tl_editing_break_line(buffer, tl_document_get_status(document)->indentation);
    else if (!is_enter && is_typed)
        tl_editing_align_brace(buffer);
    gtk_text_view_scroll_mark_onscreen(view, gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(buffer)));
    return is_enter || is_typed;
}

void tl_typing_attach(TlCodeView *code) {
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GSimpleAction) toggle = g_simple_action_new("toggle-comment", NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkWidget *view = GTK_WIDGET(tl_code_view_get_text_view(code));

    g_signal_connect(toggle, "activate", G_CALLBACK(toggle_comment), code);
    g_object_bind_property(view, "editable", toggle, "enabled", G_BINDING_SYNC_CREATE);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(toggle));
    gtk_widget_insert_action_group(GTK_WIDGET(code), "typing", G_ACTION_GROUP(actions));

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), code);
    gtk_widget_add_controller(view, keys);
}
