#include "tl-detached-window.h"

#include "tl-config.h"
#include "tl-history-buttons.h"

#include <glib/gi18n.h>

struct _TlDetachedWindow {
    AdwApplicationWindow parent_instance;

    PanelGrid *grid;
};

G_DEFINE_FINAL_TYPE(TlDetachedWindow, tl_detached_window, ADW_TYPE_APPLICATION_WINDOW)

static void tl_detached_window_class_init(TlDetachedWindowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/detached-window.ui");
    gtk_widget_class_bind_template_child(widget_class, TlDetachedWindow, grid);
}

static void tl_detached_window_init(TlDetachedWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_history_buttons_attach(GTK_WIDGET(self));
}

TlDetachedWindow *tl_detached_window_new(GtkWindow *project_window) {
    g_autofree char *title = g_strdup_printf(_("Tabs of %s"), gtk_window_get_title(project_window));
    TlDetachedWindow *self =
        g_object_new(TL_TYPE_DETACHED_WINDOW, "application",
                     gtk_window_get_application(project_window), "title", title, NULL);

    gtk_window_group_add_window(gtk_window_get_group(project_window), GTK_WINDOW(self));
    return self;
}

PanelGrid *tl_detached_window_get_grid(TlDetachedWindow *self) {
    return self->grid;
}
