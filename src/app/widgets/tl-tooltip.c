#include "tl-tooltip.h"

#define TEXT_KEY "tl-tooltip"

static gboolean on_query(GObject *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    gtk_tooltip_set_text(tooltip, g_object_get_data(widget, TEXT_KEY));
    return TRUE;
}

void tl_tooltip_set(GtkWidget *widget, const char *text) {
    if (g_object_get_data(G_OBJECT(widget), TEXT_KEY) == NULL) {
        gtk_widget_set_has_tooltip(widget, TRUE);
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query), NULL);
    }
    g_object_set_data_full(G_OBJECT(widget), TEXT_KEY, g_utf8_make_valid(text, -1), g_free);
}
