#include "tl-text-menu.h"

#define MENU_KEY "tl-text-menu"

static void pass_on(GSimpleAction *action, GVariant *parameter, gpointer view) {
    g_autofree char *name = g_strconcat("clipboard.", g_action_get_name(G_ACTION(action)), NULL);
    gtk_widget_activate_action(view, name, NULL);
}

/* The text view's own actions reach only its children. */
static void offer_clipboard(TlCodeView *code) {
    GtkTextView *view = tl_code_view_get_text_view(code);
    const gboolean has_selection =
        gtk_text_buffer_get_has_selection(gtk_text_view_get_buffer(view));
    const struct {
        const char *name;
        gboolean enabled;
    } rules[] = {{"cut", has_selection && gtk_text_view_get_editable(view)},
                 {"copy", has_selection},
                 {"paste", gtk_text_view_get_editable(view)}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(rules[i].name, NULL);
        g_simple_action_set_enabled(action, rules[i].enabled);
        g_signal_connect(action, "activate", G_CALLBACK(pass_on), view);
        g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    }
    gtk_widget_insert_action_group(GTK_WIDGET(code), "text", G_ACTION_GROUP(actions));
}

static void show_menu(TlCodeView *code, const GtkTextIter *place) {
    offer_clipboard(code);

    GtkWidget *popover =
        gtk_popover_menu_new_from_model(g_object_get_data(G_OBJECT(code), MENU_KEY));
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    tl_code_view_show_popover(code, popover, place);
}

static void on_pressed(GtkGesture *click, int n_presses, double x, double y, TlCodeView *code) {
    GtkTextView *view = tl_code_view_get_text_view(code);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter place;
    GtkTextIter start;
    GtkTextIter end;

    if (!tl_code_view_is_over_text(code, x, y))
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(view));
    tl_code_view_find_character(code, x, y, &place);
    gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    if (!gtk_text_iter_in_range(&place, &start, &end))
        gtk_text_buffer_place_cursor(buffer, &place);
    show_menu(code, &place);
}

static gboolean on_key(GtkWidget *view, GVariant *arguments, gpointer code) {
    const GtkTextIter cursor = tl_code_view_get_cursor(code);

    if (tl_code_view_get_document(code) != NULL)
        show_menu(code, &cursor);
    return TRUE;
}

void tl_text_menu_attach(TlCodeView *code, GMenuModel *menu) {
    GtkWidget *view = GTK_WIDGET(tl_code_view_get_text_view(code));
    GtkEventController *keys = gtk_shortcut_controller_new();
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);

    g_object_set_data_full(G_OBJECT(code), MENU_KEY, g_object_ref(menu), g_object_unref);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), code);
    gtk_widget_add_controller(view, click);

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Menu|<Shift>F10"),
                         gtk_callback_action_new(on_key, code, NULL)));
    gtk_widget_add_controller(view, keys);
}
