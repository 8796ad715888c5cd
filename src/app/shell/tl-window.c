#include "tl-window-private.h"

#include "tl-config.h"

#include <glib/gi18n.h>

enum {
    WIDTH_FOR_INSPECTOR = 1700,
    WIDTH_FOR_TRACE_INSPECTOR = 1300,
    LARGE_WIDTH = 1780,
    LARGE_HEIGHT = 1000,
    LEAST_NAME_LETTERS = 8,
};

G_DEFINE_FINAL_TYPE(TlWindow, tl_window, ADW_TYPE_APPLICATION_WINDOW)

static void on_settled(GObject *sources, GAsyncResult *result, gpointer user_data) {
    g_autoptr(TlWindow) self = user_data;

    self->is_closing = tl_sources_settle_finish(TL_SOURCES(sources), result);
    self->is_asking_to_close = FALSE;
    if (!self->is_closing)
        return;

    tl_window_leave_hosts(self);
    /* A job destroys the window once its processes have ended and its run is saved. */
    if (tl_runner_get_progress(self->runner)->phase != TL_PHASE_IDLE) {
        gtk_widget_set_sensitive(GTK_WIDGET(self->dock), FALSE);
        tl_runner_cancel(self->runner);
    } else {
        gtk_window_destroy(GTK_WINDOW(self));
    }
}

static gboolean tl_window_close_request(GtkWindow *window) {
    TlWindow *self = TL_WINDOW(window);

    if (!self->is_asking_to_close) {
        self->is_asking_to_close = TRUE;
        tl_sources_settle_async(self->sources, GTK_WIDGET(self), NULL, on_settled,
                                g_object_ref(self));
    }
    return GDK_EVENT_STOP;
}

static void on_place_source(TlWindow *self, PanelWidget *page) {
    tl_layout_add(self->layout, page, TL_HOME_SOURCE);
}

static void fit_to_screen(TlWindow *self) {
    GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self)));
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, 0);
    GdkRectangle screen = {0};

    if (monitor != NULL)
        gdk_monitor_get_geometry(monitor, &screen);
    if (screen.width > LARGE_WIDTH)
        gtk_window_set_default_size(GTK_WINDOW(self), LARGE_WIDTH, LARGE_HEIGHT);
}

static int get_width(TlWindow *self) {
    int first_width = 0;
    int first_height = 0;

    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        return gtk_widget_get_width(GTK_WIDGET(self));
    gtk_window_get_default_size(GTK_WINDOW(self), &first_width, &first_height);
    return first_width;
}

static void show_answer(TlWindow *self, const TlSelection *selection) {
    const TlTrace *trace = tl_run_get_trace(selection->run);
    const gboolean has_trace = trace != NULL;

    if (has_trace)
        tl_window_ensure_tool(self, "timeline");
    if (has_trace && tl_run_is_incomplete(selection->run) && self->n_problems > 0)
        tl_layout_raise(tl_window_ensure_tool(self, "problems"));
    if (has_trace && selection->costs == NULL)
        return;

    PanelWidget *profile = tl_window_ensure_tool(self, "profile");
    if (has_trace && trace->facts->counts[TL_KIND_LINK] > 0) {
        tl_window_ensure_tool(self, "matrix");
        tl_layout_raise(profile);
    }
}

static void on_selection_changed(TlWindow *self, TlSelectedParts parts) {
    TlRun *run = tl_bus_get_selection(self->bus)->run;

    if ((parts & TL_SELECTED_RUN) && run != NULL) {
        const int needed =
            tl_run_get_trace(run) != NULL ? WIDTH_FOR_TRACE_INSPECTOR : WIDTH_FOR_INSPECTOR;
        show_answer(self, tl_bus_get_selection(self->bus));
        /* The Inspector has nothing to say before a run, and must leave room for the answer. */
        if (!self->has_shown_run && get_width(self) >= needed)
            tl_layout_raise(tl_window_ensure_tool(self, "inspector"));
        self->has_shown_run = TRUE;
    }
    tl_window_update_actions(self);
}

static void tl_window_unrealize(GtkWidget *widget) {
    tl_layout_close(TL_WINDOW(widget)->layout);
    GTK_WIDGET_CLASS(tl_window_parent_class)->unrealize(widget);
}

static void tl_window_dispose(GObject *object) {
    TlWindow *self = TL_WINDOW(object);

    g_clear_object(&self->indexer);
    tl_window_leave_hosts(self);
    g_clear_object(&self->queue_watch);
    g_clear_object(&self->asker);
    g_clear_object(&self->runner);
    g_clear_object(&self->sources);
    G_OBJECT_CLASS(tl_window_parent_class)->dispose(object);
}

static void tl_window_finalize(GObject *object) {
    TlWindow *self = TL_WINDOW(object);

    g_clear_object(&self->layout);
    g_clear_object(&self->actions);
    g_clear_object(&self->build_console);
    g_clear_object(&self->program_console);
    g_clear_object(&self->bus);
    tl_workspace_unref(self->workspace);
    g_clear_object(&self->problems);
    g_free(self->requested_target);
    G_OBJECT_CLASS(tl_window_parent_class)->finalize(object);
}

static void tl_window_class_init(TlWindowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_window_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_window_finalize;
    widget_class->unrealize = tl_window_unrealize;
    GTK_WINDOW_CLASS(klass)->close_request = tl_window_close_request;

    g_type_ensure(TL_TYPE_INDEX_BUTTON);
    g_type_ensure(TL_TYPE_STATUS);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, TlWindow, dock);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, grid);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, start_edge);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, end_edge);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, bottom_edge);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, project_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, mode_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, host_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, host_label);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, configuration_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, tools_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, build_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, start_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, bottom_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, problems_button);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, problems_content);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, run_stack);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, status);
    gtk_widget_class_bind_template_child(widget_class, TlWindow, index_button);
}

static void tl_window_init(TlWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    fit_to_screen(self);
    self->bus = tl_bus_new();
    self->sources = tl_sources_new(self->bus);
}

static void init_layout(TlWindow *self) {
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(TL_RESOURCE_PATH "/invitation.ui");
    const char *const invitations[] = {
        [TL_WORKSPACE_PROJECT] = "for_project",
        [TL_WORKSPACE_PROGRAM] = "for_program",
        [TL_WORKSPACE_FILE] = "for_file",
    };
    const TlDockParts parts = {self->dock, self->grid, self->start_edge, self->end_edge,
                               self->bottom_edge};

    self->layout = tl_layout_new(
        &parts, G_ACTION_GROUP(self->actions),
        GTK_WIDGET(gtk_builder_get_object(builder, invitations[self->workspace->kind])));
    g_signal_connect_object(self->layout, "duplicate", G_CALLBACK(tl_window_add_tool), self,
                            G_CONNECT_SWAPPED);
    tl_window_open_first_tools(self);
}

static void survey_run(TlWindow *self, TlRun *run) {
    const TlTrace *trace =
        run != NULL && self->workspace->history == NULL ? tl_run_get_trace(run) : NULL;

    self->has_files = trace == NULL;
    if (trace == NULL)
        return;
    self->n_problems = g_strv_length((char **)tl_run_get_problems(run));
    for (guint32 v = 0; v < trace->facts->n_values; v++)
        self->has_files |= trace->values[v].file != 0;
}

static void offer_edge(const TlWindow *self, GtkWidget *button, const char *action,
                       gboolean has_tools) {
    gtk_widget_set_visible(button, has_tools);
    if (!has_tools)
        g_action_map_remove_action(G_ACTION_MAP(self->actions), action);
}

static void init_header(TlWindow *self) {
    const TlWorkspace *workspace = self->workspace;
    g_autoptr(GMenuModel) tools = tl_window_new_tools_menu(self);

    gtk_widget_set_tooltip_text(GTK_WIDGET(self->project_button), workspace->place);
    /* The header bar gives its start no more than it must. */
    gtk_label_set_width_chars(GTK_LABEL(gtk_menu_button_get_child(self->project_button)),
                              (int)MIN(g_utf8_strlen(workspace->name, -1), LEAST_NAME_LETTERS));
    gtk_menu_button_set_menu_model(self->tools_button, tools);
    gtk_widget_set_visible(GTK_WIDGET(self->mode_button), workspace->project != NULL);
    gtk_widget_set_visible(self->build_button, workspace->project != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->run_stack), workspace->history != NULL);
    tl_window_watch_width(self);
    offer_edge(self, self->start_button, "reveal-start", self->has_files);
    offer_edge(self, self->bottom_button, "reveal-bottom",
               workspace->history != NULL || self->n_problems > 0);
}

TlWindow *tl_window_new(GtkApplication *application, TlWorkspace *workspace,
                        TlSelection *selection) {
    TlWindow *self =
        g_object_new(TL_TYPE_WINDOW, "application", application, "title", workspace->name, NULL);
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

    /* A dialog of one project leaves the others usable. */
    gtk_window_group_add_window(group, GTK_WINDOW(self));
    self->workspace = tl_workspace_ref(workspace);
    survey_run(self, selection->run);
    tl_window_init_jobs(self);
    tl_window_init_actions(self);
    tl_window_init_browser(self);
    init_header(self);
    init_layout(self);

    g_signal_connect_object(self->sources, "place", G_CALLBACK(on_place_source), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->bus, "changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    tl_window_init_editor(self);
    tl_bus_publish(self->bus, selection);
    tl_window_init_index(self);
    tl_window_init_hosts(self);
    return self;
}

const TlWorkspace *tl_window_get_workspace(TlWindow *self) {
    return self->workspace;
}
