#include "tl-settings-dialog.h"

#include "tl-config.h"
#include "tl-launch-form.h"

struct _TlSettingsDialog {
    TlFormDialog parent_instance;

    TlProject *project;
    TlBuildSystem offered[TL_N_BUILD_SYSTEMS]; /* by position in the list */

    TlLaunchForm *launch_form;
    AdwComboRow *system_row;
    GtkEditable *build_arguments_row;
    GtkEditable *target_row;
};

G_DEFINE_FINAL_TYPE(TlSettingsDialog, tl_settings_dialog, TL_TYPE_FORM_DIALOG)

static gboolean save(TlFormDialog *dialog, GError **error) {
    TlSettingsDialog *self = TL_SETTINGS_DIALOG(dialog);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);

    tl_launch_form_read(self->launch_form, settings);
    settings->build_system = self->offered[adw_combo_row_get_selected(self->system_row)];
    g_free(settings->build_arguments);
    settings->build_arguments = g_strdup(gtk_editable_get_text(self->build_arguments_row));
    g_free(settings->target);
    settings->target = g_strdup(gtk_editable_get_text(self->target_row));
    return tl_project_set_settings(self->project, settings, error);
}

static void offer_build_systems(TlSettingsDialog *self, TlBuildSystem current) {
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    guint count = 0;

    adw_combo_row_set_model(self->system_row, G_LIST_MODEL(labels));
    for (TlBuildSystem system = 0; system < TL_N_BUILD_SYSTEMS; system++) {
        if (system != TL_BUILD_SYSTEM_AUTOMATIC && system != current &&
            !tl_project_has_build_system(self->project, system))
            continue;
        gtk_string_list_append(labels, tl_build_system_get_label(system));
        if (system == current)
            adw_combo_row_set_selected(self->system_row, count);
        self->offered[count++] = system;
    }
}

static void tl_settings_dialog_finalize(GObject *object) {
    g_object_unref(TL_SETTINGS_DIALOG(object)->project);
    G_OBJECT_CLASS(tl_settings_dialog_parent_class)->finalize(object);
}

static void tl_settings_dialog_class_init(TlSettingsDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_settings_dialog_finalize;
    TL_FORM_DIALOG_CLASS(klass)->accept = save;

    g_type_ensure(TL_TYPE_LAUNCH_FORM);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/settings-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, launch_form);
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, system_row);
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, build_arguments_row);
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, target_row);
}

static void tl_settings_dialog_init(TlSettingsDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void tl_settings_dialog_show(GtkWindow *parent, TlProject *project) {
    TlSettingsDialog *self = g_object_new(TL_TYPE_SETTINGS_DIALOG, "transient-for", parent, NULL);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);

    self->project = g_object_ref(project);
    tl_launch_form_fill(self->launch_form, settings, project);
    offer_build_systems(self, settings->build_system);
    gtk_editable_set_text(self->build_arguments_row, settings->build_arguments);
    gtk_editable_set_text(self->target_row, settings->target);
    gtk_window_present(GTK_WINDOW(self));
}
