#include "tl-progress-window.h"

#include "tl-config.h"

enum {
    TICK_MILLISECONDS = 100,
    TICKS_UNSEEN = 5
};

struct _TlProgressWindow {
    AdwWindow parent_instance;

    GtkProgressBar *bar;
    GtkWidget *cancel_button;

    GtkApplication *application; /* it joins only once it is seen, so no dialog hangs on it */
    TlMeter *meter;
    guint ticking;
    guint n_ticks;
};

G_DEFINE_FINAL_TYPE(TlProgressWindow, tl_progress_window, ADW_TYPE_WINDOW)

static gboolean tick(gpointer data) {
    TlProgressWindow *self = data;
    const float done = self->meter->done;

    if (++self->n_ticks < TICKS_UNSEEN)
        return G_SOURCE_CONTINUE;
    if (self->n_ticks == TICKS_UNSEEN) {
        gtk_window_set_application(GTK_WINDOW(self), self->application);
        gtk_window_present(GTK_WINDOW(self));
    }
    /* The size of a pipe is not known. */
    if (done > 0)
        gtk_progress_bar_set_fraction(self->bar, done);
    else
        gtk_progress_bar_pulse(self->bar);
    return G_SOURCE_CONTINUE;
}

static gboolean tl_progress_window_close_request(GtkWindow *window) {
    const TlProgressWindow *self = TL_PROGRESS_WINDOW(window);

    gtk_widget_set_sensitive(self->cancel_button, FALSE);
    g_cancellable_cancel(self->meter->cancellable);
    return GDK_EVENT_STOP;
}

static void tl_progress_window_class_init(TlProgressWindowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    GTK_WINDOW_CLASS(klass)->close_request = tl_progress_window_close_request;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/progress-window.ui");
    gtk_widget_class_bind_template_child(widget_class, TlProgressWindow, bar);
    gtk_widget_class_bind_template_child(widget_class, TlProgressWindow, cancel_button);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void tl_progress_window_init(TlProgressWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

TlProgressWindow *tl_progress_window_new(GtkApplication *application, const char *title,
                                         TlMeter *meter) {
    TlProgressWindow *self = g_object_new(TL_TYPE_PROGRESS_WINDOW, "title", title, NULL);

    self->application = application;
    self->meter = meter;
    self->ticking = g_timeout_add(TICK_MILLISECONDS, tick, self);
    return self;
}

void tl_progress_window_end(TlProgressWindow *self) {
    g_clear_handle_id(&self->ticking, g_source_remove);
    gtk_window_destroy(GTK_WINDOW(self));
}
