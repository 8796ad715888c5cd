#include "tl-launch-form.h"

#include "tl-config.h"
#include "tl-key-rows.h"
#include "tl-path-button.h"

#include <glib/gi18n.h>

struct _TlLaunchForm {
    GtkBox parent_instance;

    AdwEntryRow *program_row;
    GtkMenuButton *programs_button;
    AdwEntryRow *folder_row;
};

G_DEFINE_FINAL_TYPE(TlLaunchForm, tl_launch_form, GTK_TYPE_BOX)

static void pick_program(GtkWidget *widget, const char *action, GVariant *program) {
    gtk_editable_set_text(GTK_EDITABLE(TL_LAUNCH_FORM(widget)->program_row),
                          g_variant_get_string(program, NULL));
}

static void offer_programs(TlLaunchForm *self, TlProject *project) {
    g_auto(GStrv) programs = tl_project_dup_programs(project);
    g_autoptr(GMenu) menu = g_menu_new();

    for (char **program = programs; *program != NULL; program++) {
        g_autofree char *name = g_filename_display_name(*program);
        g_autoptr(GString) label = g_string_new(name);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "launch.pick", "s", name);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(self->programs_button, G_MENU_MODEL(menu));
    gtk_widget_set_visible(GTK_WIDGET(self->programs_button), programs[0] != NULL);

    g_autofree char *first = programs[0] != NULL ? g_filename_display_name(programs[0]) : NULL;
    g_autofree char *title = first != NULL
                                 ? g_strdup_printf(_("Program (“%s” if empty)"), first)
                                 : g_strdup(_("Program (found by the first build if empty)"));
    g_autofree char *markup = g_markup_escape_text(title, -1);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->program_row), markup);
}

void tl_launch_form_set_project(TlLaunchForm *self, TlProject *project) {
    if (project != NULL) {
        offer_programs(self, project);
        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->folder_row),
                                      _("Working Folder (from the project’s)"));
    } else {
        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->program_row),
                                      _("Program (a path, or a name on the PATH)"));
        tl_path_button_add(self->program_row, GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose a Program"),
                           NULL);
    }
    tl_path_button_add(self->folder_row, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Choose a Working Folder"),
                       project != NULL ? tl_project_get_folder(project) : NULL);
}

static void replace(char **field, char *text) {
    g_free(*field);
    *field = text;
}

void tl_launch_form_fill(TlLaunchForm *self, const TlLaunch *launch) {
    tl_key_rows_fill(GTK_WIDGET(self), tl_launch_keys, launch);
}

gboolean tl_launch_form_read(TlLaunchForm *self, TlLaunch *launch, GError **error) {
    if (!tl_key_rows_read(GTK_WIDGET(self), tl_launch_keys, launch, error))
        return FALSE;
    replace(&launch->program, tl_path_button_dup_path(self->program_row));
    replace(&launch->working_folder, tl_path_button_dup_path(self->folder_row));
    return tl_launch_check(launch, error);
}

static void tl_launch_form_class_init(TlLaunchFormClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/launch-form.ui");
    gtk_widget_class_bind_template_child(widget_class, TlLaunchForm, program_row);
    gtk_widget_class_bind_template_child(widget_class, TlLaunchForm, programs_button);
    gtk_widget_class_bind_template_child(widget_class, TlLaunchForm, folder_row);
    gtk_widget_class_install_action(widget_class, "launch.pick", "s", pick_program);
}

static void tl_launch_form_init(TlLaunchForm *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
