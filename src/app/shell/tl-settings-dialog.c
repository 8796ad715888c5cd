#include "tl-settings-dialog.h"

#include "tl-config.h"
#include "tl-key-rows.h"
#include "tl-launch-form.h"
#include "tl-makefiles.h"

#include <glib/gi18n.h>

struct _TlSettingsDialog {
    TlFormDialog parent_instance;

    TlProject *project;
    TlSettings *settings;
    TlLaunch *launch; /* the one of them that the form shows; NULL while the list is filled */
    TlBuildSystem offered[TL_N_BUILD_SYSTEMS]; /* by position in the list */
    GStrv makefiles;                           /* the same, after the first entry */

    AdwComboRow *configuration_row;
    GtkWidget *name_row;
    TlLaunchForm *launch_form;
    GtkWidget *build_group;
    AdwComboRow *system_row;
    AdwComboRow *makefile_row;
};

G_DEFINE_FINAL_TYPE(TlSettingsDialog, tl_settings_dialog, TL_TYPE_FORM_DIALOG)

static void replace(char **field, const char *text) {
    g_free(*field);
    *field = g_strdup(text);
}

static void show_launch(TlSettingsDialog *self, guint index) {
    const GPtrArray *launches = self->settings->launches;
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

    for (guint i = 0; i < launches->len; i++)
        gtk_string_list_append(labels, tl_launch_get_label(launches->pdata[i]));
    self->launch = NULL;
    adw_combo_row_set_model(self->configuration_row, G_LIST_MODEL(labels));
    adw_combo_row_set_selected(self->configuration_row, index);
    self->launch = launches->pdata[index];

    gtk_editable_set_text(GTK_EDITABLE(self->name_row), self->launch->name);
    gtk_widget_set_visible(gtk_widget_get_ancestor(self->name_row, ADW_TYPE_PREFERENCES_GROUP),
                           index > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "settings.remove", index > 0);
    tl_launch_form_fill(self->launch_form, self->launch);
}

static gboolean read_launch(TlSettingsDialog *self, GError **error) {
    g_autofree char *name = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name_row)));

    replace(&self->launch->name, g_strstrip(name));
    replace(&self->settings->launch_name, name);
    return tl_launch_form_read(self->launch_form, self->launch, error) &&
           tl_settings_check(self->settings, error);
}

/* Before another one is shown. */
static gboolean keep_launch(TlSettingsDialog *self) {
    g_autoptr(GError) error = NULL;

    read_launch(self, &error);
    tl_form_dialog_show_error(TL_FORM_DIALOG(self), error);
    return error == NULL;
}

static guint find_shown(const TlSettingsDialog *self) {
    guint index = 0;
    g_ptr_array_find(self->settings->launches, self->launch, &index);
    return index;
}

/* The row's list cannot be replaced while it reports a choice. */
static gboolean follow_selection(gpointer user_data) {
    TlSettingsDialog *self = user_data;
    const guint index = adw_combo_row_get_selected(self->configuration_row);

    if (index == find_shown(self))
        return G_SOURCE_REMOVE;
    if (keep_launch(self))
        show_launch(self, index);
    else
        adw_combo_row_set_selected(self->configuration_row, find_shown(self));
    return G_SOURCE_REMOVE;
}

static void on_configuration_selected(TlSettingsDialog *self) {
    if (self->launch != NULL && gtk_widget_get_mapped(GTK_WIDGET(self)))
        g_idle_add_full(G_PRIORITY_HIGH, follow_selection, g_object_ref(self), g_object_unref);
}

static void on_renamed(TlSettingsDialog *self) {
    const guint index = find_shown(self);
    const char *name = gtk_editable_get_text(GTK_EDITABLE(self->name_row));
    if (index == 0)
        return;

    gtk_string_list_splice(GTK_STRING_LIST(adw_combo_row_get_model(self->configuration_row)), index,
                           1, (const char *[]){name, NULL});
    adw_combo_row_set_selected(self->configuration_row, index);
}

static void add_launch(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlSettingsDialog *self = TL_SETTINGS_DIALOG(widget);
    if (!keep_launch(self))
        return;

    TlLaunch *copy = tl_launch_copy(self->launch);
    for (guint number = 2; tl_settings_find_launch(self->settings, copy->name, NULL) != NULL;
         number++) {
        g_free(copy->name);
        copy->name = g_strdup_printf(_("Configuration %u"), number);
    }
    g_ptr_array_add(self->settings->launches, copy);
    show_launch(self, self->settings->launches->len - 1);
    gtk_widget_grab_focus(self->name_row);
    gtk_editable_select_region(GTK_EDITABLE(self->name_row), 0, -1);
}

static void remove_launch(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlSettingsDialog *self = TL_SETTINGS_DIALOG(widget);
    const guint index = find_shown(self);

    g_ptr_array_remove_index(self->settings->launches, index);
    show_launch(self, index - 1);
}

static gboolean save(TlFormDialog *dialog, GError **error) {
    TlSettingsDialog *self = TL_SETTINGS_DIALOG(dialog);
    const guint makefile = adw_combo_row_get_selected(self->makefile_row);
    if (!read_launch(self, error))
        return FALSE;

    /* What the dialog does not show may have been edited meanwhile. */
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);
    g_ptr_array_unref(settings->launches);
    settings->launches = g_ptr_array_ref(self->settings->launches);
    replace(&settings->launch_name, self->settings->launch_name);
    settings->build_system = self->offered[adw_combo_row_get_selected(self->system_row)];
    replace(&settings->makefile, makefile > 0 ? self->makefiles[makefile - 1] : "");
    return tl_key_rows_read(self->build_group, tl_settings_build_keys, settings, error) &&
           tl_project_set_settings(self->project, settings, error);
}

static void offer_makefiles(TlSettingsDialog *self, const char *current) {
    g_auto(GStrv) found = tl_makefiles_list(tl_project_get_folder(self->project));
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GtkStringList) labels = gtk_string_list_new((const char *[]){_("Automatic"), NULL});

    g_strv_builder_addv(names, (const char **)found);
    if (*current != '\0' && !g_strv_contains((const char *const *)found, current))
        g_strv_builder_add(names, current);
    self->makefiles = g_strv_builder_end(names);

    adw_combo_row_set_model(self->makefile_row, G_LIST_MODEL(labels));
    for (guint i = 0; self->makefiles[i] != NULL; i++) {
        gtk_string_list_take(labels, g_filename_display_name(self->makefiles[i]));
        if (g_str_equal(self->makefiles[i], current))
            adw_combo_row_set_selected(self->makefile_row, i + 1);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->makefile_row),
                           g_strv_length(self->makefiles) > 1 || *current != '\0');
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
    TlSettingsDialog *self = TL_SETTINGS_DIALOG(object);

    g_object_unref(self->project);
    tl_settings_free(self->settings);
    g_strfreev(self->makefiles);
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
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, makefile_row);
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, build_group);
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, configuration_row);
    gtk_widget_class_bind_template_child(widget_class, TlSettingsDialog, name_row);
    gtk_widget_class_bind_template_callback(widget_class, on_configuration_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_renamed);
    gtk_widget_class_install_action(widget_class, "settings.add", NULL, add_launch);
    gtk_widget_class_install_action(widget_class, "settings.remove", NULL, remove_launch);
}

static void tl_settings_dialog_init(TlSettingsDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void tl_settings_dialog_show(GtkWindow *parent, TlProject *project) {
    TlSettingsDialog *self = g_object_new(TL_TYPE_SETTINGS_DIALOG, "transient-for", parent, NULL);

    self->project = g_object_ref(project);
    self->settings = tl_project_dup_settings(project);
    self->launch = tl_settings_get_launch(self->settings);
    tl_launch_form_set_project(self->launch_form, project);
    show_launch(self, find_shown(self));
    offer_build_systems(self, self->settings->build_system);
    offer_makefiles(self, self->settings->makefile);
    tl_key_rows_fill(self->build_group, tl_settings_build_keys, self->settings);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_child_focus(GTK_WIDGET(self->launch_form), GTK_DIR_TAB_FORWARD);
}
