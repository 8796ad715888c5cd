#include "tl-history-buttons.h"

enum {
    BACK_BUTTON = 8,
    FORWARD_BUTTON = 9
};

static void on_pressed(GtkGesture *click, int n_presses, double x, double y, GtkWidget *window) {
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));

    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_activate_action(window, button == BACK_BUTTON ? "project.back" : "project.forward",
                               NULL);
}

void tl_history_buttons_attach(GtkWidget *window) {
    for (guint button = BACK_BUTTON; button <= FORWARD_BUTTON; button++) {
        GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", button,
                                                 "propagation-phase", GTK_PHASE_CAPTURE, NULL);
        g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), window);
        gtk_widget_add_controller(window, click);
    }
}
