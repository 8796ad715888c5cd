#include "tl-window-private.h"

#include "tl-dialogs.h"
#include "tl-host-dialog.h"
#include "tl-queue-tool.h"

#include <glib/gi18n.h>

static void append_host(GMenu *menu, const char *label, const char *name) {
    g_autoptr(GString) text = g_string_new(label);

    g_string_replace(text, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(text->str, NULL);
    g_menu_item_set_action_and_target(item, "project.host", "s", name);
    g_menu_append_item(menu, item);
}

static void fill_menu(GMenu *menu, const TlSettings *settings, const TlHostSettings *in_use) {
    g_autoptr(GMenu) hosts = g_menu_new();
    g_autoptr(GMenu) commands = g_menu_new();

    append_host(hosts, _("This Computer"), "");
    for (guint i = 0; i < settings->hosts->len; i++) {
        const TlHostSettings *host = settings->hosts->pdata[i];
        append_host(hosts, host->name, host->name);
    }
    if (in_use != NULL && tl_hosts_find(settings->hosts, in_use->name) == NULL)
        append_host(hosts, in_use->name, in_use->name);
    if (in_use != NULL)
        g_menu_append(commands, _("Host _Settings…"), "project.edit-host");
    g_menu_append(commands, _("_Add Host…"), "project.add-host");

    g_menu_remove_all(menu);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(hosts));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(commands));
}

/* The project file may also have been edited by hand. */
static void show_hosts(TlWindow *self) {
    if (self->is_closing || self->queue_watch == NULL)
        return;

    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->workspace->project);
    g_autoptr(TlHostSettings) host = tl_settings_dup_host(settings);
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), "host");

    fill_menu(G_MENU(gtk_menu_button_get_menu_model(self->host_button)), settings, host);
    g_simple_action_set_state(G_SIMPLE_ACTION(action),
                              g_variant_new_string(host != NULL ? host->name : ""));
    gtk_label_set_text(self->host_label, host != NULL ? host->name : _("Local"));
    tl_queue_watch_set_host(self->queue_watch, host);
    if (host != NULL && host->scheduler == TL_SCHEDULER_SLURM)
        tl_window_ensure_tool(self, "queue");
}

static void on_menu_opening(GtkMenuButton *button, gpointer self) {
    show_hosts(self);
}

static void choose_host(GSimpleAction *action, GVariant *name, gpointer window) {
    TlProject *project = TL_WINDOW(window)->workspace->project;
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    g_autoptr(GError) error = NULL;

    g_free(settings->host_name);
    settings->host_name = g_variant_dup_string(name, NULL);
    if (!tl_project_set_settings(project, settings, &error))
        tl_dialog_show_error(window, _("Could Not Change the Host"), error->message);
    show_hosts(window);
}

static void show_dialog(TlWindow *self, const TlHostSettings *host) {
    GtkWindow *dialog = tl_host_dialog_show(GTK_WINDOW(self), self->workspace->project, host);
    g_signal_connect_object(dialog, "unrealize", G_CALLBACK(show_hosts), self, G_CONNECT_SWAPPED);
}

static void add_host(GSimpleAction *action, GVariant *parameter, gpointer window) {
    show_dialog(window, NULL);
}

static void edit_host(GSimpleAction *action, GVariant *parameter, gpointer window) {
    g_autoptr(TlSettings) settings = tl_project_dup_settings(TL_WINDOW(window)->workspace->project);
    g_autoptr(TlHostSettings) host = tl_settings_dup_host(settings);
    show_dialog(window, host);
}

static void on_told(TlWindow *self, const char *text) {
    g_autofree char *line = g_strconcat(text, "\n", NULL);

    if (tl_runner_get_progress(self->runner)->phase == TL_PHASE_BUILDING)
        tl_console_write(self->build_console, line, strlen(line));
    else
        tl_window_toast(self, text);
}

static void on_failed(TlWindow *self, const char *heading, const char *text) {
    tl_dialog_show_error(GTK_WIDGET(self), heading, text);
}

static void on_queue_changed(TlWindow *self) {
    const TlQueueReport *report = tl_queue_watch_get_report(self->queue_watch);

    /* Once, so that the user can close it. */
    if (!self->has_offered_queue && report != NULL &&
        report->entries->len + report->problems->len > 0) {
        self->has_offered_queue = TRUE;
        tl_window_ensure_tool(self, "queue");
        if (!panel_dock_get_reveal_bottom(self->dock) && report->entries->len > 0) {
            const guint count = report->entries->len;
            g_autofree char *text =
                g_strdup_printf(ngettext("%u job is in the Queue (Shift+Alt+Q)",
                                         "%u jobs are in the Queue (Shift+Alt+Q)", count),
                                count);
            tl_window_toast(self, text);
        }
    }
}

static char *describe_arrival(const TlArrival *arrival, TlVerdict *verdict) {
    *verdict = TL_VERDICT_FAILED;
    if (arrival->explanation == NULL && arrival->exit.code == 0) {
        *verdict = TL_VERDICT_DONE;
        return g_strdup_printf(_("Job %s finished"), arrival->label);
    }
    if (!arrival->was_stopped)
        return g_strdup_printf(_("Job %s failed"), arrival->label);
    *verdict = TL_VERDICT_NEUTRAL;
    return g_strdup_printf(_("Job %s cancelled"), arrival->label);
}

/* A job may end at any time, and must not take the window from what the user is doing. */
static void on_arrived(TlWindow *self, const TlArrival *arrival, TlSelection *selection) {
    const gboolean is_idle = tl_runner_get_progress(self->runner)->phase == TL_PHASE_IDLE;
    const gboolean may_show = is_idle && !tl_window_is_typing(self);
    TlVerdict verdict;
    g_autofree char *text = describe_arrival(arrival, &verdict);

    if (is_idle)
        tl_status_show_verdict(self->status, verdict, text);
    if (!may_show)
        tl_window_toast(self, text);
    if (may_show && selection != NULL)
        tl_window_show_new_run(self, selection);
    if (may_show && (verdict == TL_VERDICT_FAILED || arrival->files.summary != NULL))
        tl_layout_raise(tl_window_ensure_tool(self, "queue"));
}

void tl_window_follow_up_job(TlWindow *self, const TlOutcome *outcome) {
    const TlRemoteResult *remote = &outcome->result.remote;

    if (self->queue_watch == NULL)
        return;
    show_hosts(self);
    if (remote->arrival != NULL && remote->arrival->files.summary != NULL)
        tl_queue_watch_add_arrival(self->queue_watch, remote->arrival);
    tl_queue_watch_refresh(self->queue_watch, outcome->result.built);

    if (remote->pending != NULL && outcome->error == NULL) {
        g_autofree char *text = g_strdup_printf(_("Submitted job %s"), remote->pending);
        tl_status_show_verdict(self->status, TL_VERDICT_DONE, text);
    } else if (remote->pending != NULL) {
        tl_status_show_verdict(self->status, TL_VERDICT_NEUTRAL, _("Left in the Queue"));
        tl_console_conclude(self->program_console, TL_VERDICT_NEUTRAL, outcome->error->message,
                            FALSE);
    }
    if (remote->pending != NULL ||
        (remote->arrival != NULL && remote->arrival->files.summary != NULL &&
         remote->arrival->files.folder == NULL))
        tl_layout_raise(tl_window_ensure_tool(self, "queue"));
}

GtkWidget *tl_window_new_queue(TlWindow *self) {
    return tl_queue_tool_new(self->queue_watch);
}

void tl_window_init_hosts(TlWindow *self) {
    static const GActionEntry entries[] = {
        {"host", NULL, "s", "''", choose_host},
        {"add-host", add_host},
        {"edit-host", edit_host},
    };
    g_autoptr(GMenu) menu = g_menu_new();

    gtk_widget_set_visible(GTK_WIDGET(self->host_button), self->asker != NULL);
    if (self->asker == NULL)
        return;

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_menu_button_set_menu_model(self->host_button, G_MENU_MODEL(menu));
    gtk_menu_button_set_create_popup_func(self->host_button, on_menu_opening, self, NULL);

    self->queue_watch = tl_queue_watch_new(self->workspace->project, self->bus, self->asker);
    g_signal_connect_object(self->asker, "told", G_CALLBACK(on_told), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->queue_watch, "changed", G_CALLBACK(on_queue_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->queue_watch, "arrived", G_CALLBACK(on_arrived), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->queue_watch, "failed", G_CALLBACK(on_failed), self,
                            G_CONNECT_SWAPPED);
    show_hosts(self);
    tl_queue_watch_refresh(self->queue_watch, FALSE);
}

void tl_window_leave_hosts(TlWindow *self) {
    if (self->queue_watch == NULL)
        return;
    tl_asker_leave(self->asker);
    tl_queue_watch_stop(self->queue_watch);
}
