#include "tl-window-private.h"

#include "tl-dialogs.h"
#include "tl-export-dialog.h"
#include "tl-lone-program.h"
#include "tl-program-dialog.h"
#include "tl-settings-dialog.h"

#include <glib/gi18n.h>

static const TlMode measuring_modes[] = {TL_MODE_INSTRUMENTED, TL_MODE_TIME_ALL, TL_MODE_SAMPLED};

static GSimpleAction *get_action(TlWindow *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void show_tool(GSimpleAction *action, GVariant *id, gpointer window) {
    PanelWidget *page = tl_window_ensure_tool(window, g_variant_get_string(id, NULL));
    if (page != NULL)
        tl_layout_present(page);
}

static void add_tool(GSimpleAction *action, GVariant *id, gpointer window) {
    PanelWidget *page = tl_window_add_tool(window, g_variant_get_string(id, NULL));
    if (page != NULL)
        tl_layout_present(page);
}

static void show_source(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_sources_show_selection(TL_WINDOW(window)->sources);
}

static void show_error(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_show_first_error(window);
}

static void build(GSimpleAction *action, GVariant *parameter, gpointer window) {
    const TlWindow *self = window;
    tl_runner_start(self->runner, TL_GOAL_BUILD, tl_bus_get_selection(self->bus));
}

static void run(GSimpleAction *action, GVariant *parameter, gpointer window) {
    const TlWindow *self = window;
    tl_runner_start(self->runner, TL_GOAL_RUN, tl_bus_get_selection(self->bus));
}

static void cancel(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_runner_cancel(TL_WINDOW(window)->runner);
}

static void go_back(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_bus_go_back(TL_WINDOW(window)->bus);
}

static void go_forward(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_bus_go_forward(TL_WINDOW(window)->bus);
}

static void toast(GSimpleAction *action, GVariant *text, gpointer window) {
    tl_window_toast(window, g_variant_get_string(text, NULL));
}

static void export_trace(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_export_dialog_show(window, tl_bus_get_selection(TL_WINDOW(window)->bus));
}

static void edit_settings(GSimpleAction *action, GVariant *parameter, gpointer window) {
    const TlWindow *self = window;
    GtkWindow *parent = tl_layout_get_active_window(self->layout);

    if (self->workspace->project != NULL) {
        tl_settings_dialog_show(parent, self->workspace->project);
        return;
    }

    g_autoptr(GError) error = NULL;
    g_autoptr(TlSettings) settings = tl_lone_program_dup_settings(self->workspace->path, &error);
    if (settings != NULL)
        tl_program_dialog_show(parent, settings);
    else
        tl_dialog_show_error(GTK_WIDGET(parent), _("Could Not Read the Settings"), error->message);
}

/* The project file may be edited at any time, so this reads it again. */
static void show_mode(TlWindow *self) {
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->workspace->project);

    g_simple_action_set_state(get_action(self, "mode"),
                              g_variant_new_string(tl_mode_get_id(settings->mode)));
    gtk_menu_button_set_label(self->mode_button, tl_mode_get_label(settings->mode));
}

static void change_mode(GSimpleAction *action, GVariant *id, gpointer window) {
    TlWindow *self = window;
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->workspace->project);
    g_autoptr(GError) error = NULL;

    if (!tl_mode_parse(g_variant_get_string(id, NULL), &settings->mode, &error) ||
        !tl_project_set_settings(self->workspace->project, settings, &error))
        tl_dialog_show_error(GTK_WIDGET(self), _("Could Not Save the Setting"), error->message);
    show_mode(self);
}

static void init_mode_menu(TlWindow *self) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) modes = g_menu_new();

    for (gsize i = 0; i < G_N_ELEMENTS(measuring_modes); i++) {
        g_autofree char *action =
            g_strconcat("project.mode::", tl_mode_get_id(measuring_modes[i]), NULL);
        g_menu_append(modes, tl_mode_get_label(measuring_modes[i]), action);
    }
    g_menu_append_section(menu, _("What to Measure"), G_MENU_MODEL(modes));
    gtk_menu_button_set_menu_model(self->mode_button, G_MENU_MODEL(menu));
    g_signal_connect(self, "notify::is-active", G_CALLBACK(show_mode), NULL);
    show_mode(self);
}

void tl_window_toast(TlWindow *self, const char *text) {
    AdwApplicationWindow *window =
        ADW_APPLICATION_WINDOW(tl_layout_get_active_window(self->layout));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);

    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(adw_application_window_get_content(window)),
                                adw_toast_new(markup));
}

void tl_window_update_actions(TlWindow *self) {
    const TlProgress *progress = tl_runner_get_progress(self->runner);
    const gboolean is_idle = progress->phase == TL_PHASE_IDLE;
    const gboolean has_project = self->workspace->project != NULL;
    const gboolean can_run = self->workspace->history != NULL;
    TlRun *shown = tl_bus_get_selection(self->bus)->run;
    const struct {
        const char *name;
        gboolean enabled;
    } rules[] = {
        {"build", is_idle && has_project},
        {"run", is_idle && can_run},
        {"cancel", !is_idle && !progress->cancelled},
        {"mode", has_project},
        {"settings", can_run},
        {"export", shown != NULL && tl_run_get_trace(shown) != NULL},
        {"back", tl_bus_can_go_back(self->bus)},
        {"forward", tl_bus_can_go_forward(self->bus)},
        {"show-source", tl_bus_get_selection(self->bus)->file != NULL},
        {"show-error", self->error_file != NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++)
        g_simple_action_set_enabled(get_action(self, rules[i].name), rules[i].enabled);
    gtk_stack_set_visible_child_name(self->run_stack, is_idle ? "run" : "cancel");
}

void tl_window_init_actions(TlWindow *self) {
    static const GActionEntry entries[] = {
        {"show-tool", show_tool, "s"},
        {"add-tool", add_tool, "s"},
        {"show-source", show_source},
        {"show-error", show_error},
        {"build", build},
        {"run", run},
        {"cancel", cancel},
        {"back", go_back},
        {"forward", go_forward},
        {"toast", toast, "s"},
        {"settings", edit_settings},
        {"export", export_trace},
        {"mode", NULL, "s", "''", change_mode},
    };
    static const char *const edges[] = {"reveal-start", "reveal-end", "reveal-bottom"};

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    for (gsize i = 0; i < G_N_ELEMENTS(edges); i++) {
        g_autoptr(GPropertyAction) toggle = g_property_action_new(edges[i], self->dock, edges[i]);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(toggle));
    }
    gtk_widget_insert_action_group(GTK_WIDGET(self), "project", G_ACTION_GROUP(self->actions));

    if (self->workspace->project != NULL)
        init_mode_menu(self);
    tl_window_update_actions(self);
}
