#include "tl-hypertext-private.h"

#include <glib/gi18n.h>

enum {
    MOST_MEANINGS_SHOWN = 5
};

static GArray *list_links_at_point(TlHypertext *self, double x, double y, GtkTextIter *place) {
    return tl_code_view_find_character(self->code, x, y, place)
               ? tl_hypertext_list_links_at(self, place, FALSE)
               : g_array_new(FALSE, FALSE, sizeof(TlNameLink));
}

static void show_link_under_pointer(TlHypertext *self, gboolean holds_control) {
    GtkTextIter start;
    g_autoptr(GArray) links =
        holds_control && self->has_pointer
            ? list_links_at_point(self, self->pointer_x, self->pointer_y, &start)
            : NULL;

    if (links == NULL || links->len == 0) {
        tl_hypertext_underline(self, NULL, 0);
        return;
    }
    gtk_text_iter_set_line_offset(&start, g_array_index(links, TlNameLink, 0).offset);
    tl_hypertext_underline(self, &start, g_array_index(links, TlNameLink, 0).n_characters);
}

static gboolean holds_control(GtkEventController *controller) {
    return (gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK) != 0;
}

static void on_motion(GtkEventController *controller, double x, double y, TlHypertext *self) {
    self->has_pointer = TRUE;
    self->pointer_x = x;
    self->pointer_y = y;
    show_link_under_pointer(self, holds_control(controller));
}

static void on_leave(TlHypertext *self) {
    self->has_pointer = FALSE;
    tl_hypertext_underline(self, NULL, 0);
}

static gboolean on_key_pressed(TlHypertext *self, guint key) {
    show_link_under_pointer(self, key == GDK_KEY_Control_L || key == GDK_KEY_Control_R);
    return FALSE;
}

static void on_key_released(TlHypertext *self) {
    tl_hypertext_underline(self, NULL, 0);
}

static void on_pressed(GtkGesture *click, int n_presses, double x, double y, TlHypertext *self) {
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));
    GtkWidget *view = GTK_WIDGET(tl_code_view_get_text_view(self->code));
    GtkTextIter place;

    if (!tl_code_view_is_over_text(self->code, x, y) ||
        !tl_code_view_find_character(self->code, x, y, &place))
        return;
    if (button == GDK_BUTTON_MIDDLE && tl_hypertext_show_card(self, &place)) {
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    } else if (button == GDK_BUTTON_PRIMARY && holds_control(GTK_EVENT_CONTROLLER(click))) {
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
        tl_hypertext_underline(self, NULL, 0);
        gtk_text_buffer_place_cursor(gtk_text_iter_get_buffer(&place), &place);
        gtk_widget_grab_focus(view);
        tl_hypertext_follow(self);
    }
}

static gboolean on_line_clicked(TlHypertext *self) {
    tl_hypertext_wait_for_links(self);

    const TlSymbol *symbol = tl_hypertext_find_enclosing(self);
    if (symbol != NULL && symbol->id != tl_tool_get_selection(self->tool)->symbol)
        tl_hypertext_select_here(self, symbol);
    return symbol != NULL;
}

static void describe(GString *markup, const TlSymbol *symbol) {
    g_autofree char *title = tl_symbol_dup_title(symbol);
    g_autofree char *name = g_filename_display_basename(symbol->file != NULL ? symbol->file : "");
    g_autofree char *place =
        symbol->file != NULL && symbol->line > 0 && symbol->kind != TL_SYMBOL_FILE
            ? g_strdup_printf(" · %s:%u", name, symbol->line)
            : g_strdup("");
    g_autofree char *text = g_markup_printf_escaped(
        "%s<tt>%s%s<b>%s</b></tt>\n<small>%s%s</small>", markup->len > 0 ? "\n" : "", symbol->type,
        *symbol->type != '\0' ? " " : "", title, tl_symbol_get_kind_label(symbol), place);

    g_string_append(markup, text);
}

static gboolean on_tooltip(TlHypertext *self, int x, int y, gboolean by_key, GtkTooltip *tooltip) {
    GtkTextIter place = tl_code_view_get_cursor(self->code);
    g_autoptr(GArray) links = by_key ? tl_hypertext_list_links_at(self, &place, TRUE)
                                     : list_links_at_point(self, x, y, &place);
    g_autoptr(GString) markup = g_string_new(NULL);

    for (guint i = 0; i < MIN(links->len, MOST_MEANINGS_SHOWN); i++) {
        const TlOccurrence *name = &g_array_index(links, TlNameLink, i).occurrence;
        const TlSymbol *symbol = tl_index_get_symbol(self->links->index, name->symbol);
        if (symbol != NULL && name->role != TL_OCCURS_AS_DEFINITION)
            describe(markup, symbol);
    }
    gtk_tooltip_set_markup(tooltip, markup->str);
    return markup->len > 0;
}

void tl_hypertext_init_pointer(TlHypertext *self) {
    GtkWidget *view = GTK_WIDGET(tl_code_view_get_text_view(self->code));
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(motion, "motion", G_CALLBACK(on_motion), self, 0);
    g_signal_connect_object(motion, "leave", G_CALLBACK(on_leave), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key_pressed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(keys, "key-released", G_CALLBACK(on_key_released), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(click, "pressed", G_CALLBACK(on_pressed), self, 0);
    gtk_widget_add_controller(view, motion);
    gtk_widget_add_controller(view, keys);
    gtk_widget_add_controller(view, click);

    g_signal_connect_object(view, "query-tooltip", G_CALLBACK(on_tooltip), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->code, "line-clicked", G_CALLBACK(on_line_clicked), self,
                            G_CONNECT_SWAPPED);
}
