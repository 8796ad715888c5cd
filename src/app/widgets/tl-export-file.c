#include "tl-export-file.h"

#include "tl-dialogs.h"

#include <glib/gi18n.h>

typedef struct {
    char *path;
    TlWriteFunc write;
    gpointer job;
    GDestroyNotify free_job;
    GWeakRef view;
} Errand;

static void errand_free(gpointer data) {
    Errand *self = data;

    g_weak_ref_clear(&self->view);
    self->free_job(self->job);
    g_free(self->path);
    g_free(self);
}

static void write_file(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const Errand *self = data;
    GError *error = NULL;

    if (self->write(self->job, self->path, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void report(GObject *source, GAsyncResult *result, gpointer data) {
    Errand *self = data;
    g_autoptr(GtkWidget) view = g_weak_ref_get(&self->view);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(self->path);
    g_autofree char *notice = g_strdup_printf(_("Exported “%s”"), name);

    if (view == NULL || gtk_widget_get_root(view) == NULL)
        return;
    if (g_task_propagate_boolean(G_TASK(result), &error))
        gtk_widget_activate_action(view, "project.toast", "s", notice);
    else
        tl_dialog_show_error(view, _("Cannot Export"), error->message);
}

void tl_export_file(GtkWidget *view, const char *path, TlWriteFunc write, gpointer job,
                    GDestroyNotify free_job) {
    Errand *self = g_new(Errand, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, report, self);

    *self = (Errand){g_strdup(path), write, job, free_job};
    g_weak_ref_init(&self->view, view);
    g_task_set_task_data(task, self, errand_free);
    g_task_run_in_thread(task, write_file);
}
