#include "tl-window-private.h"

#include "tl-dialogs.h"
#include "tl-makefile-dialog.h"
#include "tl-makefiles.h"
#include "tl-target-dialog.h"

#include <glib/gi18n.h>

enum {
    LEAST_SHOWN_LETTERS = 10
};

static void start_request(TlWindow *self) {
    g_autofree char *target = g_steal_pointer(&self->requested_target);

    if (tl_runner_get_progress(self->runner)->phase == TL_PHASE_IDLE)
        tl_runner_start(self->runner, self->requested_goal, target,
                        tl_bus_get_selection(self->bus));
}

static void store_text(TlWindow *self, const TlKey *keys, const char *name, const char *text) {
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->workspace->project);
    g_autoptr(GError) error = NULL;

    if (!tl_keys_override(keys, settings, name, text, &error) ||
        !tl_project_set_settings(self->workspace->project, settings, &error))
        tl_dialog_show_error(GTK_WIDGET(self), _("Could Not Save the Setting"), error->message);
}

static void on_makefile_answered(GtkWidget *window, const char *answer_id, gpointer choices) {
    if (g_str_equal(answer_id, "cancel"))
        return;

    for (GtkWidget *choice = gtk_widget_get_first_child(choices); choice != NULL;
         choice = gtk_widget_get_next_sibling(choice))
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(choice)))
            store_text(TL_WINDOW(window), tl_settings_build_keys, "makefile",
                       gtk_widget_get_name(choice));
    start_request(TL_WINDOW(window));
}

static void ask_for_makefile(TlWindow *self, GStrv names) {
    const TlAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"use", _("_Use"), ADW_RESPONSE_SUGGESTED}, {0}};
    GtkWidget *choices = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *label = g_filename_display_name(*name);
        gtk_box_append(GTK_BOX(choices),
                       g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "name", *name, "group",
                                    gtk_widget_get_first_child(choices), "active", name == names,
                                    NULL));
    }
    tl_dialog_ask(GTK_WIDGET(self), _("Which Makefile?"),
                  _("The folder has several. You can change your choice in the settings."), choices,
                  answers, on_makefile_answered, choices);
}

static TlMakefileDialog *show_makefile_dialog(TlWindow *self) {
    return tl_makefile_dialog_show(tl_layout_get_active_window(self->layout),
                                   self->workspace->project);
}

/* Returns whether it has asked something, and will start the job after the answer. */
static gboolean ask_first(TlWindow *self) {
    TlProject *project = self->workspace->project;
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    const TlBuildSystem system = tl_project_find_build_system(project, settings);

    if (system == TL_BUILD_SYSTEM_AUTOMATIC && *settings->recipe.files == '\0' &&
        (settings->build_system == TL_BUILD_SYSTEM_AUTOMATIC ||
         settings->build_system == TL_BUILD_SYSTEM_MAKE)) {
        g_signal_connect_object(show_makefile_dialog(self), "generated", G_CALLBACK(start_request),
                                self, G_CONNECT_SWAPPED);
        return TRUE;
    }
    if (system != TL_BUILD_SYSTEM_MAKE || tl_makefiles_is_chosen(settings))
        return FALSE;

    g_auto(GStrv) names = tl_makefiles_list(tl_project_get_folder(project));
    if (g_strv_length(names) > 1)
        ask_for_makefile(self, names);
    return g_strv_length(names) > 1;
}

void tl_window_request_job(TlWindow *self, TlGoal goal, const char *target) {
    g_free(self->requested_target);
    self->requested_goal = goal;
    self->requested_target = g_strdup(target);
    if (self->workspace->project == NULL || !ask_first(self))
        start_request(self);
}

static void build(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_request_job(window, TL_GOAL_BUILD, NULL);
}

static void build_all(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_request_job(window, TL_GOAL_BUILD, "");
}

static void build_target(GSimpleAction *action, GVariant *target, gpointer window) {
    tl_window_request_job(window, TL_GOAL_BUILD, g_variant_get_string(target, NULL));
}

static void clean(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_request_job(window, TL_GOAL_CLEAN, NULL);
}

static void rebuild(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_request_job(window, TL_GOAL_REBUILD, NULL);
}

static void edit_target(GSimpleAction *action, GVariant *target, gpointer window) {
    const TlWindow *self = window;
    tl_target_dialog_show(tl_layout_get_active_window(self->layout), self->workspace->project,
                          g_variant_get_string(target, NULL));
}

static void edit_makefile(GSimpleAction *action, GVariant *parameter, gpointer window) {
    show_makefile_dialog(window);
}

static void change_mode(GSimpleAction *action, GVariant *id, gpointer window) {
    store_text(window, tl_settings_run_keys, "mode", g_variant_get_string(id, NULL));
}

static void change_configuration(GSimpleAction *action, GVariant *name, gpointer window) {
    store_text(window, tl_settings_run_keys, "configuration", g_variant_get_string(name, NULL));
}

static GSimpleAction *get_action(TlWindow *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void append_choice(GMenu *menu, const char *label, const char *action, const char *target) {
    g_autoptr(GString) text = g_string_new(label);
    g_string_replace(text, "_", "__", 0);

    g_autoptr(GMenuItem) item = g_menu_item_new(text->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}

static gboolean lists_launches(GMenu *menu, const GPtrArray *launches) {
    gboolean is_same = g_menu_model_get_n_items(G_MENU_MODEL(menu)) == (int)launches->len;

    for (guint i = 0; is_same && i < launches->len; i++) {
        g_autofree char *name = NULL;
        g_menu_model_get_item_attribute(G_MENU_MODEL(menu), (int)i, G_MENU_ATTRIBUTE_TARGET, "s",
                                        &name);
        is_same = g_str_equal(name, ((const TlLaunch *)launches->pdata[i])->name);
    }
    return is_same;
}

static void show_configurations(TlWindow *self, const TlSettings *settings) {
    GMenu *menu = G_MENU(gtk_menu_button_get_menu_model(self->configuration_button));
    GtkLabel *label = GTK_LABEL(gtk_menu_button_get_child(self->configuration_button));
    const char *name = tl_launch_get_label(tl_settings_get_launch(settings));

    /* The menu may be open. */
    if (!lists_launches(menu, settings->launches)) {
        g_menu_remove_all(menu);
        for (guint i = 0; i < settings->launches->len; i++) {
            const TlLaunch *launch = settings->launches->pdata[i];
            append_choice(menu, tl_launch_get_label(launch), "project.configuration", launch->name);
        }
    }
    g_simple_action_set_state(get_action(self, "configuration"),
                              g_variant_new_string(settings->launch_name));
    gtk_label_set_text(label, name);
    /* The header bar gives its start no more than it must. */
    gtk_label_set_width_chars(label, (int)MIN(g_utf8_strlen(name, -1), LEAST_SHOWN_LETTERS));
    gtk_widget_set_visible(GTK_WIDGET(self->configuration_button), settings->launches->len > 1);
}

/* The project file may be edited at any time, so this reads it again. */
static void show_settings(TlWindow *self) {
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->workspace->project);

    g_simple_action_set_state(get_action(self, "mode"),
                              g_variant_new_string(tl_mode_get_id(settings->mode)));
    self->shown_mode = settings->mode;
    show_configurations(self, settings);
    tl_window_update_header(self);
}

static void init_menus(TlWindow *self) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) measured = g_menu_new();
    g_autoptr(GMenu) others = g_menu_new();
    g_autoptr(GMenu) configurations = g_menu_new();

    for (TlMode mode = 0; mode < TL_N_MODES; mode++)
        append_choice(mode == TL_MODE_PLAIN || mode == TL_MODE_DEBUG ? others : measured,
                      tl_mode_get_label(mode), "project.mode", tl_mode_get_id(mode));
    g_menu_append_section(menu, _("What to Measure"), G_MENU_MODEL(measured));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
    gtk_menu_button_set_menu_model(self->mode_button, G_MENU_MODEL(menu));
    gtk_menu_button_set_menu_model(self->configuration_button, G_MENU_MODEL(configurations));
}

void tl_window_update_build_actions(TlWindow *self) {
    static const char *const jobs[] = {"build", "build-all", "build-target",
                                       "clean", "rebuild",   "edit-makefile"};
    const gboolean is_idle = tl_runner_get_progress(self->runner)->phase == TL_PHASE_IDLE;

    for (gsize i = 0; self->workspace->project != NULL && i < G_N_ELEMENTS(jobs); i++)
        g_simple_action_set_enabled(get_action(self, jobs[i]), is_idle);
}

void tl_window_init_build_actions(TlWindow *self) {
    static const GActionEntry entries[] = {
        {"build", build},
        {"build-all", build_all},
        {"build-target", build_target, "s"},
        {"clean", clean},
        {"rebuild", rebuild},
        {"target-options", edit_target, "s"},
        {"edit-makefile", edit_makefile},
        {"mode", NULL, "s", "''", change_mode},
        {"configuration", NULL, "s", "''", change_configuration},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    init_menus(self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(show_settings), NULL);
    g_signal_connect_object(self->workspace->project, "changed", G_CALLBACK(show_settings), self,
                            G_CONNECT_SWAPPED);
    show_settings(self);
}
