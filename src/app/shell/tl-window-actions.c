#include "tl-window-private.h"

#include "tl-dialogs.h"
#include "tl-export-dialog.h"
#include "tl-lone-program.h"
#include "tl-program-dialog.h"
#include "tl-settings-dialog.h"

#include <glib/gi18n.h>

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

static void run(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_request_job(window, TL_GOAL_RUN, NULL);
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
    const gboolean can_run = self->workspace->history != NULL;
    TlRun *shown = tl_bus_get_selection(self->bus)->run;
    const struct {
        const char *name;
        gboolean enabled;
    } rules[] = {
        {"run", is_idle && can_run},
        {"cancel", !is_idle && !progress->cancelled},
        {"settings", can_run},
        {"export", shown != NULL && tl_run_get_trace(shown) != NULL},
        {"back", tl_bus_can_go_back(self->bus)},
        {"forward", tl_bus_can_go_forward(self->bus)},
        {"show-source", tl_bus_get_selection(self->bus)->file != NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++)
        g_simple_action_set_enabled(get_action(self, rules[i].name), rules[i].enabled);
    tl_window_update_build_actions(self);
    gtk_stack_set_visible_child_name(self->run_stack, is_idle ? "run" : "cancel");
}

void tl_window_init_actions(TlWindow *self) {
    static const GActionEntry entries[] = {
        {"show-tool", show_tool, "s"},
        {"add-tool", add_tool, "s"},
        {"show-source", show_source},
        {"run", run},
        {"cancel", cancel},
        {"back", go_back},
        {"forward", go_forward},
        {"toast", toast, "s"},
        {"settings", edit_settings},
        {"export", export_trace},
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

    if (self->workspace->project != NULL) {
        tl_window_init_build_actions(self);
        tl_window_init_problems(self);
    }
    tl_window_update_actions(self);
}
