#include "tl-new-project-dialog.h"

#include "tl-config.h"
#include "tl-new-project.h"
#include "tl-opener.h"
#include "tl-path-button.h"

#include <glib/gi18n.h>

struct _TlNewProjectDialog {
    TlFormDialog parent_instance;

    GtkEditable *name_row;
    AdwEntryRow *location_row;
    AdwComboRow *language_row;
};

static const struct {
    TlLanguage language;
    const char *label;
} languages[] = {
    {TL_LANGUAGE_C, "C"},
    {TL_LANGUAGE_CXX, "C++"},
    {TL_LANGUAGE_FORTRAN, "Fortran"},
};

G_DEFINE_FINAL_TYPE(TlNewProjectDialog, tl_new_project_dialog, TL_TYPE_FORM_DIALOG)

static gboolean create(TlFormDialog *dialog, GError **error) {
    TlNewProjectDialog *self = TL_NEW_PROJECT_DIALOG(dialog);
    g_autofree char *location = tl_path_button_dup_path(self->location_row);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name_row)));

    if (*name == '\0' || *name == '.' || strchr(name, '/') != NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    _("Give the project a name that has no “/” and does not start with a dot."));
        return FALSE;
    }

    g_autofree char *folder = g_build_filename(location, name, NULL);
    g_autoptr(TlProject) project = tl_new_project_create(
        folder, languages[adw_combo_row_get_selected(self->language_row)].language, error);
    if (project != NULL)
        tl_opener_open(tl_form_dialog_get_application(dialog), folder, TL_OPEN_ONLY);
    return project != NULL;
}

static void tl_new_project_dialog_class_init(TlNewProjectDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TL_FORM_DIALOG_CLASS(klass)->accept = create;

    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/new-project-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlNewProjectDialog, name_row);
    gtk_widget_class_bind_template_child(widget_class, TlNewProjectDialog, location_row);
    gtk_widget_class_bind_template_child(widget_class, TlNewProjectDialog, language_row);
}

static void tl_new_project_dialog_init(TlNewProjectDialog *self) {
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(languages); i++)
        gtk_string_list_append(labels, languages[i].label);
    adw_combo_row_set_model(self->language_row, G_LIST_MODEL(labels));
    tl_path_button_add(self->location_row, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Choose a Location"), NULL);
}

void tl_new_project_dialog_show(GtkWindow *parent) {
    gtk_window_present(g_object_new(TL_TYPE_NEW_PROJECT_DIALOG, "transient-for", parent, NULL));
}
