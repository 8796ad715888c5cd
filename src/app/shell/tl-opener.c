#include "tl-opener.h"

#include "tl-dialogs.h"
#include "tl-new-project.h"
#include "tl-progress-window.h"
#include "tl-recent.h"
#include "tl-welcome-window.h"
#include "tl-window.h"

#include <glib/gi18n.h>

typedef struct {
    char *path; /* NULL: the example */
    TlOpenIntent intent;
    TlWorkspace *workspace;
    TlSelection *selection;
    GError *error;
    TlReading reading;
    TlProgressWindow *progress; /* for a trace */
} Request;

static void clear_request(gpointer data) {
    Request *request = data;

    g_free(request->path);
    g_clear_pointer(&request->workspace, tl_workspace_unref);
    g_clear_pointer(&request->selection, tl_selection_unref);
    g_clear_error(&request->error);
    g_object_unref(request->reading.meter.cancellable);
}

static void request_unref(gpointer request) {
    g_atomic_rc_box_release_full(request, clear_request);
}

static void find_workspace(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Request *request = data;

    if (request->path == NULL) {
        g_autoptr(TlProject) example = tl_new_project_open_example(&request->error);
        request->path = example != NULL ? g_strdup(tl_project_get_folder(example)) : NULL;
    }
    if (request->path != NULL)
        request->workspace = tl_workspace_open(request->path, &request->error);
    g_task_return_boolean(task, TRUE);
}

static void read_run(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Request *request = data;

    request->selection =
        tl_workspace_select_latest(request->workspace, &request->reading, &request->error);
    g_task_return_boolean(task, TRUE);
}

static gboolean is_same(const TlWorkspace *a, const TlWorkspace *b) {
    if (a->project == NULL || b->project == NULL)
        return g_str_equal(a->path, b->path) && g_strcmp0(a->stamp, b->stamp) == 0;
    return g_str_equal(tl_project_get_folder(a->project), tl_project_get_folder(b->project)) &&
           g_str_equal(a->name, b->name);
}

static GtkWindow *ensure_window(GtkApplication *application, Request *request) {
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next)
        if (TL_IS_WINDOW(link->data) &&
            is_same(tl_window_get_workspace(link->data), request->workspace))
            return link->data;

    TlSelection *selection = g_steal_pointer(&request->selection);
    return GTK_WINDOW(tl_window_new(application, request->workspace,
                                    selection != NULL ? selection : tl_selection_new()));
}

static void show_workspace(GtkApplication *application, Request *request) {
    GtkWindow *window = ensure_window(application, request);
    TlWelcomeWindow *welcome = tl_welcome_window_find(application);

    gtk_window_present(window);
    if (welcome != NULL)
        gtk_window_destroy(GTK_WINDOW(welcome));
    if (!request->workspace->is_stream)
        tl_recent_add(request->workspace);

    if (request->error != NULL)
        tl_dialog_show_error(GTK_WIDGET(window), _("Could Not Show the Latest Run"),
                             request->error->message);
    if (request->intent == TL_OPEN_AND_RUN)
        gtk_widget_activate_action(GTK_WIDGET(window), "project.run", NULL);
    if (request->intent == TL_OPEN_AND_GENERATE)
        gtk_widget_activate_action(GTK_WIDGET(window), "project.edit-makefile", NULL);
}

/* A progress window may go at any moment, and would take a message with it. */
static GtkWidget *ensure_lasting_window(GtkApplication *application) {
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next)
        if (!TL_IS_PROGRESS_WINDOW(link->data))
            return link->data;
    return GTK_WIDGET(tl_welcome_window_show(application));
}

static void set_busy(GtkApplication *application, gboolean is_busy) {
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next)
        gtk_widget_set_cursor_from_name(link->data, is_busy ? "progress" : NULL);
}

static void on_done(GObject *source, GAsyncResult *result, gpointer data) {
    GtkApplication *application = GTK_APPLICATION(source);
    Request *request = data;

    set_busy(application, FALSE);
    g_clear_pointer(&request->progress, tl_progress_window_end);
    /* After Cancel the worker may still be filling in the request. A project is of use even when
     * its latest run cannot be read. */
    if (g_task_had_error(G_TASK(result)))
        ensure_lasting_window(application);
    else if (request->workspace != NULL &&
             (request->error == NULL || request->workspace->history != NULL))
        show_workspace(application, request);
    else
        tl_dialog_show_error(ensure_lasting_window(application), _("Could Not Open"),
                             request->error->message);
    g_application_release(G_APPLICATION(application));
}

static void start_step(GtkApplication *application, Request *request, GTaskThreadFunc step,
                       GAsyncReadyCallback then) {
    g_autoptr(GTask) task =
        g_task_new(application, request->reading.meter.cancellable, then, request);

    g_task_set_task_data(task, g_atomic_rc_box_acquire(request), request_unref);
    /* A reader that waits on a pipe cannot be stopped. */
    g_task_set_return_on_cancel(task, TRUE);
    g_task_run_in_thread(task, step);
}

static void on_found(GObject *source, GAsyncResult *result, gpointer data) {
    GtkApplication *application = GTK_APPLICATION(source);
    Request *request = data;

    if (request->workspace == NULL) {
        on_done(source, result, request);
        return;
    }
    if (request->workspace->stamp != NULL) {
        g_autofree char *title = g_strdup_printf(_("Reading “%s”"), request->workspace->name);
        request->progress = tl_progress_window_new(application, title, &request->reading.meter);
    }
    start_step(application, request, read_run, on_done);
}

void tl_opener_open(GtkApplication *application, const char *path, TlOpenIntent intent) {
    Request *request = g_atomic_rc_box_new(Request);

    *request = (Request){g_strdup(path), intent, .reading.meter.cancellable = g_cancellable_new()};
    g_application_hold(G_APPLICATION(application));
    set_busy(application, TRUE);
    start_step(application, request, find_workspace, on_found);
    request_unref(request);
}

void tl_opener_open_example(GtkApplication *application) {
    tl_opener_open(application, NULL, TL_OPEN_ONLY);
}
