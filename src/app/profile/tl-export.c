#include "tl-export.h"

#include "tl-dialogs.h"

#include <glib/gi18n.h>

enum {
    NARROWEST_PICTURE = 1200
};

typedef struct {
    GWeakRef view;
    char *path;
    /* Either outlines, with a copy of the lines of each... */
    GPtrArray *outlines;
    GPtrArray *lines;
    /* ...or a picture. */
    TlPicture picture;
    TlCosts *costs;
    char *search;
} Export;

static void export_free(gpointer data) {
    Export *self = data;

    g_weak_ref_clear(&self->view);
    g_clear_pointer(&self->outlines, g_ptr_array_unref);
    g_clear_pointer(&self->lines, g_ptr_array_unref);
    g_clear_pointer(&self->costs, tl_costs_unref);
    g_free(self->search);
    g_free(self->path);
    g_free(self);
}

static gboolean write_table(const Export *self, GError **error) {
    g_autoptr(GString) csv = g_string_new(NULL);
    g_autoptr(GFile) file = g_file_new_for_path(self->path);

    for (guint i = 0; i < self->outlines->len; i++)
        tl_outline_add_csv(self->outlines->pdata[i], self->lines->pdata[i], csv);
    return g_file_replace_contents(file, csv->str, csv->len, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                   NULL, error);
}

static void write_file(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const Export *self = data;
    GError *error = NULL;

    if (self->costs != NULL ? tl_picture_write(&self->picture, self->costs, self->path, &error)
                            : write_table(self, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void report(GObject *source, GAsyncResult *result, gpointer data) {
    Export *self = data;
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

static void start(Export *self, GtkWidget *view, const char *path) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, report, self);

    g_weak_ref_init(&self->view, view);
    self->path = g_strdup(path);
    g_task_set_task_data(task, self, export_free);
    g_task_run_in_thread(task, write_file);
}

static void on_table_chosen(GtkWidget *view, const char *path, gpointer user_data) {
    Export *self = g_new0(Export, 1);

    self->outlines = g_ptr_array_new_with_free_func((GDestroyNotify)tl_outline_unref);
    self->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    TL_PROFILE_VIEW_GET_CLASS(view)->list_outlines(TL_PROFILE_VIEW(view), self->outlines);
    for (guint i = 0; i < self->outlines->len; i++)
        g_ptr_array_add(self->lines, tl_outline_dup_lines(self->outlines->pdata[i]));
    start(self, view, path);
}

static void on_picture_chosen(GtkWidget *view, const char *path, gpointer of_function) {
    TlTool *tool = TL_TOOL(gtk_widget_get_ancestor(view, TL_TYPE_TOOL));
    TlCosts *costs = tl_tool_get_selection(tool)->costs;
    TlPicture picture = {
        .width = CLAMP(gtk_widget_get_width(view), NARROWEST_PICTURE, TL_PICTURE_LONGEST_SIDE)};

    /* A run may have ended, or been deleted, while the user was choosing. */
    if (costs == NULL || !gtk_widget_get_mapped(view) ||
        !TL_PROFILE_VIEW_GET_CLASS(view)->describe_picture(
            TL_PROFILE_VIEW(view), GPOINTER_TO_INT(of_function), &picture)) {
        tl_dialog_show_error(view, _("Cannot Export"),
                             _("The view changed while you were choosing. Export it again."));
        return;
    }

    Export *self = g_new0(Export, 1);
    self->costs = tl_costs_ref(costs);
    self->picture = picture;
    self->picture.search = self->search = g_strdup(picture.search);
    start(self, view, path);
}

gboolean tl_export_has_table(TlProfileView *view) {
    return TL_PROFILE_VIEW_GET_CLASS(view)->list_outlines != NULL;
}

gboolean tl_export_has_picture(TlProfileView *view, gboolean of_function) {
    const TlProfileViewClass *klass = TL_PROFILE_VIEW_GET_CLASS(view);
    TlPicture picture;

    return klass->describe_picture != NULL && klass->describe_picture(view, of_function, &picture);
}

void tl_export_table(TlProfileView *view) {
    tl_dialog_choose_file(GTK_WIDGET(view), GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Table"),
                          _("profile.csv"), on_table_chosen, NULL);
}

void tl_export_picture(TlProfileView *view, gboolean of_function, const char *extension) {
    g_autofree char *name = g_strdup_printf(_("profile.%s"), extension);

    tl_dialog_choose_file(GTK_WIDGET(view), GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Picture"), name,
                          on_picture_chosen, GINT_TO_POINTER(of_function));
}
