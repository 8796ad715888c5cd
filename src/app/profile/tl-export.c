#include "tl-export.h"

#include "tl-csv.h"
#include "tl-dialogs.h"
#include "tl-export-file.h"

#include <glib/gi18n.h>

enum {
    NARROWEST_PICTURE = 1200
};

typedef struct {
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

    g_clear_pointer(&self->outlines, g_ptr_array_unref);
    g_clear_pointer(&self->lines, g_ptr_array_unref);
    g_clear_pointer(&self->costs, tl_costs_unref);
    g_free(self->search);
    g_free(self);
}

static gboolean write_table(gconstpointer job, const char *path, GError **error) {
    const Export *self = job;
    g_autoptr(GString) csv = g_string_new(NULL);

    for (guint i = 0; i < self->outlines->len; i++)
        tl_outline_add_csv(self->outlines->pdata[i], self->lines->pdata[i], csv);
    return tl_csv_write(csv, path, error);
}

static gboolean write_picture(gconstpointer job, const char *path, GError **error) {
    const Export *self = job;
    return tl_picture_write(&self->picture, self->costs, path, error);
}

static void on_table_chosen(GtkWidget *view, const char *path, gpointer user_data) {
    Export *self = g_new0(Export, 1);

    self->outlines = g_ptr_array_new_with_free_func((GDestroyNotify)tl_outline_unref);
    self->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    TL_PROFILE_VIEW_GET_CLASS(view)->list_outlines(TL_PROFILE_VIEW(view), self->outlines);
    for (guint i = 0; i < self->outlines->len; i++)
        g_ptr_array_add(self->lines, tl_outline_dup_lines(self->outlines->pdata[i]));
    tl_export_file(view, path, write_table, self, export_free);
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
    self->picture.range = tl_tool_get_selection(tool)->range;
    self->picture.search = self->search = g_strdup(picture.search);
    tl_export_file(view, path, write_picture, self, export_free);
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
