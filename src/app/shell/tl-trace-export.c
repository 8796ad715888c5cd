#include "tl-trace-export.h"

#include "tl-dialogs.h"
#include "tl-progress-window.h"
#include "tl-welcome-window.h"

#include <glib/gi18n.h>

typedef struct {
    TlRun *run;
    TlTraceCut cut;
    char *path;
    TlMeter meter;
    guint64 n_cut_links;
    TlProgressWindow *progress;
    GWeakRef window;
} Export;

static void export_free(gpointer data) {
    Export *self = data;

    g_weak_ref_clear(&self->window);
    g_object_unref(self->meter.cancellable);
    g_object_unref(self->run);
    g_free((guint32 *)self->cut.containers);
    g_free(self->path);
    g_free(self);
}

static void write_trace(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Export *self = data;
    GError *error = NULL;

    if (tl_paje_export(tl_run_get_trace(self->run), &self->cut, self->path, &self->meter,
                       &self->n_cut_links, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void tell_success(const Export *self, GtkWidget *window) {
    g_autofree char *name = g_filename_display_basename(self->path);
    g_autofree char *notice =
        self->n_cut_links == 0
            ? g_strdup_printf(_("Exported “%s”"), name)
            : g_strdup_printf(ngettext("Exported “%s”, without %'lu link that crosses the cut",
                                       "Exported “%s”, without %'lu links that cross the cut",
                                       self->n_cut_links),
                              name, (gulong)self->n_cut_links);

    gtk_widget_activate_action(window, "project.toast", "s", notice);
}

static void report(GObject *source, GAsyncResult *result, gpointer data) {
    Export *self = data;
    GtkApplication *application = GTK_APPLICATION(source);
    g_autoptr(GtkWidget) window = g_weak_ref_get(&self->window);
    const gboolean is_open = window != NULL && gtk_widget_get_mapped(window);
    g_autoptr(GError) error = NULL;

    tl_progress_window_end(self->progress);
    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        if (is_open)
            tell_success(self, window);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        tl_dialog_show_error(is_open ? window : GTK_WIDGET(tl_welcome_window_show(application)),
                             _("Cannot Export"), error->message);
    }
    g_application_release(G_APPLICATION(application));
}

void tl_trace_export_start(GtkWindow *window, TlRun *run, const TlTraceCut *cut, const char *path) {
    GtkApplication *application = gtk_window_get_application(window);
    Export *self = g_new(Export, 1);
    g_autoptr(GTask) task = g_task_new(application, NULL, report, self);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf(_("Writing “%s”"), name);

    *self = (Export){g_object_ref(run), *cut, g_strdup(path), {g_cancellable_new()}};
    self->cut.containers = g_memdup2(cut->containers, cut->n_containers * sizeof *cut->containers);
    self->progress = tl_progress_window_new(application, title, &self->meter);
    gtk_window_set_transient_for(GTK_WINDOW(self->progress), window);
    g_weak_ref_init(&self->window, window);
    g_task_set_task_data(task, self, export_free);
    g_application_hold(G_APPLICATION(application));
    g_task_run_in_thread(task, write_trace);
}
