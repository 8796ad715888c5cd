/* Shared by the files that make up TlWindow. */
#pragma once

#include "tl-index-button.h"
#include "tl-layout.h"
#include "tl-queue-watch.h"
#include "tl-status.h"
#include "tl-window.h"

struct _TlWindow {
    AdwApplicationWindow parent_instance;

    TlWorkspace *workspace;
    TlBus *bus;
    TlSources *sources;
    TlLayout *layout;
    GSimpleActionGroup *actions;
    TlRunner *runner;
    TlAsker *asker;            /* NULL without a project */
    TlQueueWatch *queue_watch; /* the same */
    TlIndexer *indexer;        /* NULL without a project */
    TlConsole *build_console;  /* the consoles keep their text while their tabs are closed */
    TlConsole *program_console;

    TlProblemList *problems;
    TlGoal requested_goal; /* while the window asks something first */
    char *requested_target;
    TlPhase shown_phase;
    gboolean job_opened_bottom;
    gboolean has_shown_run;
    gboolean has_offered_queue;
    gboolean has_files; /* FALSE for a trace that names none */
    guint n_problems;   /* of the last build, or of the trace that it is for */
    TlMode shown_mode;
    int surface_width;
    gboolean is_asking_to_close;
    gboolean is_closing;

    PanelDock *dock;
    PanelGrid *grid;
    PanelPaned *start_edge;
    PanelPaned *end_edge;
    PanelPaned *bottom_edge;
    GtkMenuButton *project_button;
    GtkMenuButton *mode_button;
    GtkMenuButton *host_button;
    GtkLabel *host_label;
    GtkMenuButton *configuration_button;
    GtkMenuButton *tools_button;
    GtkWidget *build_button;
    GtkWidget *start_button;
    GtkWidget *bottom_button;
    GtkWidget *problems_button;
    AdwButtonContent *problems_content;
    GtkStack *run_stack;
    TlStatus *status;
    TlIndexButton *index_button;
};

/* tl-window-actions.c: the action group "project". */
void tl_window_init_actions(TlWindow *self);
void tl_window_update_actions(TlWindow *self);
void tl_window_toast(TlWindow *self, const char *text);

/* tl-window-header.c: the header bar's labels, which are short where it is crowded. */
void tl_window_watch_width(TlWindow *self);
void tl_window_update_header(TlWindow *self);

/* tl-window-editor.c: new files, the search in the project, and drafts. */
void tl_window_init_editor(TlWindow *self);
GtkWidget *tl_window_new_search(TlWindow *self);

/* tl-window-tools.c: the registry of tools. */
void tl_window_open_first_tools(TlWindow *self);
/* The page of the tool with this id, made if it has none; NULL if this window has no such tool. */
PanelWidget *tl_window_ensure_tool(TlWindow *self, const char *id);
PanelWidget *tl_window_add_tool(TlWindow *self, const char *id);
GMenuModel *tl_window_new_tools_menu(TlWindow *self);

/* tl-window-browser.c: the Browser, references and the search box. */
void tl_window_init_browser(TlWindow *self);
GtkWidget *tl_window_new_browser(TlWindow *self);
GtkWidget *tl_window_new_references(TlWindow *self);

/* tl-window-index.c: when the source index is updated. */
void tl_window_init_index(TlWindow *self);

/* tl-window-jobs.c: what the window shows during and after Build and Run. */
void tl_window_init_jobs(TlWindow *self);
gboolean tl_window_is_typing(TlWindow *self);
void tl_window_show_new_run(TlWindow *self, TlSelection *selection);

/* tl-window-hosts.c: the host menu, and the jobs that go on after a Run. */
void tl_window_init_hosts(TlWindow *self);
GtkWidget *tl_window_new_queue(TlWindow *self);
void tl_window_follow_up_job(TlWindow *self, const TlOutcome *outcome);
/* Jobs on other hosts go on. */
void tl_window_leave_hosts(TlWindow *self);

/* tl-window-build.c: the actions that start a project's jobs, and choose how. */
void tl_window_init_build_actions(TlWindow *self);
void tl_window_update_build_actions(TlWindow *self);
/* Starts it, once the project has one makefile to use. `target` is as in TlJobOptions. */
void tl_window_request_job(TlWindow *self, TlGoal goal, const char *target);

/* tl-window-problems.c: from a build's diagnostics to the editor. */
void tl_window_init_problems(TlWindow *self);
void tl_window_show_first_error(TlWindow *self);
