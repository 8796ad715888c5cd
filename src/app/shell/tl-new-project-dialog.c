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
    AdwEntryRow *sources_row;
    AdwComboRow *start_row;
    AdwPreferencesGroup *group;
};

static const char *const starts[] = {
    [TL_LANGUAGE_C] = N_("A C Program"),
    [TL_LANGUAGE_CXX] = N_("A C++ Program"),
    [TL_LANGUAGE_FORTRAN] = N_("A Fortran Program"),
    [TL_LANGUAGE_NONE] = N_("My Own Sources"),
};

G_DEFINE_FINAL_TYPE(TlNewProjectDialog, tl_new_project_dialog, TL_TYPE_FORM_DIALOG)

static TlLanguage get_language(const TlNewProjectDialog *self) {
    return adw_combo_row_get_selected(self->start_row);
}

static void show_start(TlNewProjectDialog *self) {
    const gboolean has_sources = get_language(self) == TL_LANGUAGE_NONE;

    gtk_widget_set_visible(GTK_WIDGET(self->name_row), !has_sources);
    gtk_widget_set_visible(GTK_WIDGET(self->location_row), !has_sources);
    gtk_widget_set_visible(GTK_WIDGET(self->sources_row), has_sources);
    adw_preferences_group_set_description(
        self->group,
        has_sources ? _("The sources stay where they are. Next, you pick the files and options of "
                        "their Makefile.")
                    : _("Makes a folder of this name, with a small program and its Makefile."));
}

static gboolean adopt_sources(TlNewProjectDialog *self, GError **error) {
    g_autofree char *folder = tl_path_button_dup_path(self->sources_row);

    if (*folder == '\0') {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    _("Choose the folder that has the sources."));
        return FALSE;
    }

    g_autoptr(TlProject) project = tl_project_open(folder, error);
    if (project != NULL)
        tl_opener_open(tl_form_dialog_get_application(TL_FORM_DIALOG(self)), folder,
                       TL_OPEN_AND_GENERATE);
    return project != NULL;
}

static gboolean create(TlFormDialog *dialog, GError **error) {
    TlNewProjectDialog *self = TL_NEW_PROJECT_DIALOG(dialog);
    if (get_language(self) == TL_LANGUAGE_NONE)
        return adopt_sources(self, error);

    g_autofree char *location = tl_path_button_dup_path(self->location_row);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name_row)));

    if (*name == '\0' || *name == '.' || strchr(name, '/') != NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    _("Give the project a name that has no “/” and does not start with a dot."));
        return FALSE;
    }

    g_autofree char *folder = g_build_filename(location, name, NULL);
    g_autoptr(TlProject) project = tl_new_project_create(folder, get_language(self), error);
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
    gtk_widget_class_bind_template_child(widget_class, TlNewProjectDialog, sources_row);
    gtk_widget_class_bind_template_child(widget_class, TlNewProjectDialog, start_row);
    gtk_widget_class_bind_template_child(widget_class, TlNewProjectDialog, group);
    gtk_widget_class_bind_template_callback(widget_class, show_start);
}

static void tl_new_project_dialog_init(TlNewProjectDialog *self) {
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        gtk_string_list_append(labels, _(starts[i]));
    adw_combo_row_set_model(self->start_row, G_LIST_MODEL(labels));
    tl_path_button_add(self->location_row, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Choose a Location"), NULL);
    tl_path_button_add(self->sources_row, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Choose the Folder of the Sources"), NULL);
    show_start(self);
}

void tl_new_project_dialog_show(GtkWindow *parent) {
    gtk_window_present(g_object_new(TL_TYPE_NEW_PROJECT_DIALOG, "transient-for", parent, NULL));
}
