#include "tl-window-private.h"

#include "tl-build-problems.h"
#include "tl-build-tool.h"
#include "tl-files-tool.h"
#include "tl-graph-tool.h"
#include "tl-inspector-tool.h"
#include "tl-matrix-tool.h"
#include "tl-problems-tool.h"
#include "tl-profile-tool.h"
#include "tl-runs-tool.h"
#include "tl-timeline-tool.h"

#include <glib/gi18n.h>

typedef enum {
    NEEDS_NOTHING,
    NEEDS_HISTORY,
    NEEDS_PROJECT,
    NEEDS_FILES,
    NEEDS_PROBLEMS,
} Need;

typedef struct {
    const char *id;
    const char *label;
    const char *accelerator;
    TlHome home;
    Need need;
    GtkWidget *(*create)(TlWindow *window);
    gboolean waits; /* at an edge, it opens only when it is asked for */
} Tool;

static GtkWidget *new_profile(TlWindow *self) {
    return tl_profile_tool_new(self->bus);
}

static GtkWidget *new_timeline(TlWindow *self) {
    return tl_timeline_tool_new(self->bus);
}

static GtkWidget *new_matrix(TlWindow *self) {
    return tl_matrix_tool_new(self->bus);
}

static GtkWidget *new_call_graph(TlWindow *self) {
    return tl_graph_tool_new(self->bus, TL_GRAPH_CALLS);
}

static GtkWidget *new_classes(TlWindow *self) {
    return tl_graph_tool_new(self->bus, TL_GRAPH_CLASSES);
}

static GtkWidget *new_problems(TlWindow *self) {
    TlProject *project = self->workspace->project;
    return project != NULL ? tl_build_problems_new(self->problems, tl_project_get_folder(project))
                           : tl_problems_tool_new(self->bus);
}

static GtkWidget *new_build(TlWindow *self) {
    return tl_build_tool_new(self->workspace->project);
}

static GtkWidget *new_inspector(TlWindow *self) {
    return tl_inspector_tool_new(self->bus);
}

static GtkWidget *new_files(TlWindow *self) {
    TlProject *project = self->workspace->project;
    return tl_files_tool_new(self->bus, project != NULL ? tl_project_get_folder(project) : NULL);
}

static GtkWidget *new_runs(TlWindow *self) {
    return tl_runs_tool_new(self->bus, self->workspace->history);
}

static GtkWidget *get_console(PanelWidget *page) {
    return panel_widget_get_child(page);
}

static GtkWidget *new_console_page(TlConsole *console, const char *title, const char *icon_name) {
    GtkWidget *closed_page = gtk_widget_get_parent(GTK_WIDGET(console));

    if (closed_page != NULL)
        panel_widget_set_child(PANEL_WIDGET(closed_page), NULL);
    GtkWidget *page = g_object_new(PANEL_TYPE_WIDGET, "title", title, "icon-name", icon_name,
                                   "child", console, NULL);
    g_signal_connect(page, "get-default-focus", G_CALLBACK(get_console), NULL);
    return page;
}

static GtkWidget *new_build_output(TlWindow *self) {
    return new_console_page(self->build_console, _("Build Output"), "tl-build-symbolic");
}

static GtkWidget *new_program(TlWindow *self) {
    return new_console_page(self->program_console, _("Program"), "tl-terminal-symbolic");
}

static const Tool tools[] = {
    {"profile", N_("_Profile"), "<Alt>1", TL_HOME_ANALYSIS, NEEDS_NOTHING, new_profile},
    {"timeline", N_("_Timeline"), "<Alt>8", TL_HOME_TIMELINE, NEEDS_NOTHING, new_timeline},
    {"matrix", N_("_Communication"), "<Alt>9", TL_HOME_ANALYSIS, NEEDS_NOTHING, new_matrix},
    {"call-graph", N_("C_all Graph"), "<Control><Shift>g", TL_HOME_ANALYSIS, NEEDS_NOTHING,
     new_call_graph},
    {"classes", N_("C_lasses"), "<Control><Shift>h", TL_HOME_ANALYSIS, NEEDS_PROJECT, new_classes},
    {"inspector", N_("_Inspector"), "<Alt>3", TL_HOME_END, NEEDS_NOTHING, new_inspector},
    {"files", N_("_Files"), "<Alt>4", TL_HOME_START_TOP, NEEDS_FILES, new_files},
    {"build", N_("B_uild"), "<Alt><Shift>b", TL_HOME_END, NEEDS_PROJECT, new_build, .waits = TRUE},
    {"browser", N_("Bro_wser"), "<Control><Shift>l", TL_HOME_START_TOP, NEEDS_NOTHING,
     tl_window_new_browser},
    {"runs", N_("_Runs"), "<Alt>5", TL_HOME_START_BOTTOM, NEEDS_HISTORY, new_runs},
    {"build-output", N_("_Build Output"), "<Alt>6", TL_HOME_BOTTOM, NEEDS_PROJECT,
     new_build_output},
    {"program", N_("Pro_gram"), "<Alt>7", TL_HOME_BOTTOM, NEEDS_HISTORY, new_program},
    {"queue", N_("_Queue"), "<Alt><Shift>q", TL_HOME_BOTTOM, NEEDS_PROJECT, tl_window_new_queue,
     .waits = TRUE},
    {"search", N_("Searc_h"), NULL, TL_HOME_BOTTOM, NEEDS_PROJECT, tl_window_new_search},
    {"references", N_("Refere_nces"), NULL, TL_HOME_BOTTOM, NEEDS_PROJECT, tl_window_new_references,
     .waits = TRUE},
    {"problems", N_("Pr_oblems"), "<Alt>0", TL_HOME_BOTTOM, NEEDS_PROBLEMS, new_problems},
};

static gboolean is_offered(const TlWindow *self, const Tool *tool) {
    const gboolean is_met[] = {
        [NEEDS_NOTHING] = TRUE,
        [NEEDS_HISTORY] = self->workspace->history != NULL,
        [NEEDS_PROJECT] = self->workspace->project != NULL,
        [NEEDS_FILES] = self->has_files,
        [NEEDS_PROBLEMS] = self->n_problems > 0 || self->workspace->project != NULL,
    };

    return is_met[tool->need];
}

/* A window without files has no left panel. */
static TlHome get_home(const TlWindow *self, const Tool *tool) {
    return tool->home == TL_HOME_START_TOP && !self->has_files ? TL_HOME_ANALYSIS : tool->home;
}

PanelWidget *tl_window_add_tool(TlWindow *self, const char *id) {
    for (const Tool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++) {
        if (g_str_equal(tool->id, id) && is_offered(self, tool)) {
            PanelWidget *page = PANEL_WIDGET(tool->create(self));
            panel_widget_set_id(page, id);
            tl_layout_add(self->layout, page, get_home(self, tool));
            return page;
        }
    }
    return NULL;
}

PanelWidget *tl_window_ensure_tool(TlWindow *self, const char *id) {
    PanelWidget *page = tl_layout_find(self->layout, id);
    return page != NULL ? page : tl_window_add_tool(self, id);
}

void tl_window_open_first_tools(TlWindow *self) {
    for (const Tool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++)
        if (get_home(self, tool) != TL_HOME_ANALYSIS && tool->home != TL_HOME_TIMELINE &&
            !tool->waits)
            tl_window_add_tool(self, tool->id);
}

GMenuModel *tl_window_new_tools_menu(TlWindow *self) {
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self));
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) more = g_menu_new();

    for (const Tool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++) {
        g_autofree char *action = g_strconcat("project.show-tool::", tool->id, NULL);
        gtk_application_set_accels_for_action(application, action,
                                              (const char *[]){tool->accelerator, NULL});
        if (is_offered(self, tool))
            g_menu_append(menu, _(tool->label), action);
    }
    g_menu_insert(menu, 1, _("_Source"), "project.show-source");
    g_menu_append(more, _("_New Profile Tab"), "project.add-tool::profile");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(more));
    return G_MENU_MODEL(menu);
}
