#include "tl-opener.h"

#include "tl-dialogs.h"
#include "tl-new-project.h"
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
} Request;

static void request_free(gpointer data) {
    Request *request = data;

    g_free(request->path);
    g_clear_pointer(&request->workspace, tl_workspace_unref);
    g_clear_pointer(&request->selection, tl_selection_unref);
    g_clear_error(&request->error);
    g_free(request);
}

static void read_request(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Request *request = data;

    if (request->path == NULL) {
        g_autoptr(TlProject) example = tl_new_project_open_example(&request->error);
        request->path = example != NULL ? g_strdup(tl_project_get_folder(example)) : NULL;
    }
    if (request->path != NULL)
        request->workspace = tl_workspace_open(request->path, &request->error);
    if (request->workspace != NULL)
        request->selection = tl_workspace_select_latest(request->workspace, &request->error);
    g_task_return_boolean(task, TRUE);
}

static gboolean is_same(const TlWorkspace *a, const TlWorkspace *b) {
    if (a->project == NULL || b->project == NULL)
        return g_str_equal(a->path, b->path);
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
    tl_recent_add(request->workspace);

    if (request->error != NULL)
        tl_dialog_show_error(GTK_WIDGET(window), _("Could Not Show the Latest Run"),
                             request->error->message);
    if (request->intent == TL_OPEN_AND_RUN)
        gtk_widget_activate_action(GTK_WIDGET(window), "project.run", NULL);
}

static void show_failure(GtkApplication *application, const GError *error) {
    if (gtk_application_get_active_window(application) == NULL)
        tl_welcome_window_show(application);
    tl_dialog_show_error(GTK_WIDGET(gtk_application_get_active_window(application)),
                         _("Could Not Open"), error->message);
}

static void set_busy(GtkApplication *application, gboolean is_busy) {
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next)
        gtk_widget_set_cursor_from_name(link->data, is_busy ? "progress" : NULL);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer user_data) {
    GtkApplication *application = GTK_APPLICATION(source);
    Request *request = g_task_get_task_data(G_TASK(result));

    set_busy(application, FALSE);
    /* A project is of use even when its latest run cannot be read. */
    if (request->error == NULL ||
        (request->workspace != NULL && request->workspace->history != NULL))
        show_workspace(application, request);
    else
        show_failure(application, request->error);
    g_application_release(G_APPLICATION(application));
}

void tl_opener_open(GtkApplication *application, const char *path, TlOpenIntent intent) {
    g_autoptr(GTask) task = g_task_new(application, NULL, on_read, NULL);
    Request *request = g_new(Request, 1);

    *request = (Request){g_strdup(path), intent};
    g_task_set_task_data(task, request, request_free);
    g_application_hold(G_APPLICATION(application));
    set_busy(application, TRUE);
    g_task_run_in_thread(task, read_request);
}

void tl_opener_open_example(GtkApplication *application) {
    tl_opener_open(application, NULL, TL_OPEN_ONLY);
}
