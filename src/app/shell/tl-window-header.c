#include "tl-window-private.h"

#include <glib/gi18n.h>

enum {
    WIDTH_FOR_WORDS = 1400,
    CONFIGURATION_WIDTH = 160,
};

static const char *get_short_label(TlMode mode) {
    static const char *const labels[] = {
        [TL_MODE_INSTRUMENTED] = N_("Calls"), [TL_MODE_TIME_ALL] = N_("Timed"),
        [TL_MODE_SAMPLED] = N_("Samples"),    [TL_MODE_PLAIN] = N_("Plain"),
        [TL_MODE_DEBUG] = N_("Debug"),
    };
    return _(labels[mode]);
}

/* The status gets only what the buttons leave. */
static gboolean is_crowded(TlWindow *self) {
    const gboolean has_configurations =
        gtk_widget_get_visible(GTK_WIDGET(self->configuration_button));

    return self->workspace->project != NULL && self->surface_width > 0 &&
           self->surface_width < WIDTH_FOR_WORDS + (has_configurations ? CONFIGURATION_WIDTH : 0);
}

void tl_window_update_header(TlWindow *self) {
    const gboolean is_short = is_crowded(self);
    g_autofree char *count = g_strdup_printf("%u", self->n_problems);
    g_autofree char *problems =
        g_strdup_printf(ngettext("%u Problem", "%u Problems", self->n_problems), self->n_problems);

    adw_button_content_set_label(self->problems_content, is_short ? count : problems);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->problems_button),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, problems, -1);
    gtk_widget_set_visible(self->problems_button, self->n_problems > 0);
    gtk_menu_button_set_label(self->mode_button, is_short ? get_short_label(self->shown_mode)
                                                          : tl_mode_get_label(self->shown_mode));
    if (is_short)
        gtk_widget_add_css_class(GTK_WIDGET(self), "crowded");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self), "crowded");
}

static gboolean update_later(gpointer window) {
    if (gtk_widget_get_mapped(window))
        tl_window_update_header(window);
    return G_SOURCE_REMOVE;
}

/* No size may change during a layout. */
static void on_resized(TlWindow *self) {
    const gboolean was_crowded = is_crowded(self);

    self->surface_width = gdk_surface_get_width(gtk_native_get_surface(GTK_NATIVE(self)));
    if (is_crowded(self) != was_crowded)
        g_idle_add_full(G_PRIORITY_DEFAULT, update_later, g_object_ref(self), g_object_unref);
}

static void on_realized(TlWindow *self) {
    g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(self)), "layout",
                            G_CALLBACK(on_resized), self, G_CONNECT_SWAPPED);
}

void tl_window_watch_width(TlWindow *self) {
    g_signal_connect_after(self, "realize", G_CALLBACK(on_realized), NULL);
    tl_window_update_header(self);
}
