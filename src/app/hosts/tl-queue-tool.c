#include "tl-queue-tool.h"

#include "tl-config.h"
#include "tl-console.h"
#include "tl-queue-row.h"

#include <glib/gi18n.h>

#define SEPARATOR "   <span alpha=\"30%\">|</span>   "

enum {
    MOST_ROWS = 200
};

struct _TlQueueTool {
    PanelWidget parent_instance;

    TlQueueWatch *watch;
    GHashTable *rows; /* by the job's key */
    TlConsole *console;
    char *shown; /* what the console holds: a job's key, and whether it is followed */
    GCancellable *following;

    GtkLabel *partitions;
    GtkLabel *problem;
    GtkButton *refresh_button;
    GtkListBox *list;
    GtkLabel *placeholder;
    GtkPaned *paned;
};

G_DEFINE_FINAL_TYPE(TlQueueTool, tl_queue_tool, PANEL_TYPE_WIDGET)

typedef struct {
    TlQueueEntry *entry;
    TlAsker *asker;
    TlConsole *console;
    GCancellable *cancellable;
} Follow;

static void on_output(const char *bytes, gsize length, gpointer user_data) {
    const Follow *follow = user_data;
    if (!g_cancellable_is_cancelled(follow->cancellable))
        tl_console_write(follow->console, bytes, length);
}

static void follow_output(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Follow *follow = data;
    const TlDialogue dialogue = tl_asker_get_dialogue(follow->asker);
    GError *error = NULL;

    if (tl_queue_follow_output(follow->entry, &dialogue,
                               &(TlStreams){TL_STREAMS_CALLBACK, on_output, follow}, cancellable,
                               &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

/* The widgets are let go here, on the main thread. */
static void on_followed(GObject *source, GAsyncResult *result, gpointer user_data) {
    g_autofree Follow *follow = user_data;
    g_autoptr(GError) error = NULL;

    if (!g_task_propagate_boolean(G_TASK(result), &error) &&
        !g_cancellable_is_cancelled(follow->cancellable))
        tl_console_conclude(follow->console, TL_VERDICT_FAILED, error->message, FALSE);
    tl_queue_entry_free(follow->entry);
    g_object_unref(follow->asker);
    g_object_unref(follow->console);
}

static void start_following(TlQueueTool *self, const TlQueueEntry *entry) {
    self->following = g_cancellable_new();

    const Follow given = {tl_queue_entry_copy(entry),
                          g_object_ref(tl_queue_watch_get_asker(self->watch)),
                          g_object_ref(self->console), self->following};
    Follow *follow = g_memdup2(&given, sizeof given);
    g_autoptr(GTask) task = g_task_new(NULL, self->following, on_followed, follow);
    g_task_set_task_data(task, follow, NULL);
    g_task_run_in_thread(task, follow_output);
}

static void stop_following(TlQueueTool *self) {
    g_cancellable_cancel(self->following);
    g_clear_object(&self->following);
    g_clear_pointer(&self->shown, g_free);
}

static char *dup_key(const TlQueueEntry *entry) {
    return g_strdup(*entry->id != '\0' ? entry->id : entry->slurm_id);
}

static void show_output(TlQueueTool *self) {
    TlQueueRow *row = TL_QUEUE_ROW(gtk_list_box_get_selected_row(self->list));
    const TlQueueEntry *entry = row != NULL ? tl_queue_row_get_entry(row) : NULL;
    const TlArrival *arrival = row != NULL ? tl_queue_row_get_arrival(row) : NULL;
    g_autofree char *key = entry != NULL ? dup_key(entry) : NULL;
    g_autofree char *wanted =
        arrival != NULL ? g_strconcat(arrival->id, " here", NULL)
                        : g_strdup_printf("%s %d", key, entry != NULL ? (int)entry->state : -1);

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || g_strcmp0(wanted, self->shown) == 0)
        return;
    stop_following(self);
    self->shown = g_steal_pointer(&wanted);
    tl_console_clear(self->console);

    if (arrival != NULL && arrival->output != NULL && *arrival->output != '\0')
        tl_console_write(self->console, arrival->output, strlen(arrival->output));
    else if (arrival == NULL && entry != NULL && entry->state == TL_QUEUE_RUNNING)
        start_following(self, entry);
    else if (arrival == NULL && entry != NULL && entry->state == TL_QUEUE_WAITING)
        tl_console_conclude(self->console, TL_VERDICT_NEUTRAL,
                            _("The job’s output appears here once it starts."), FALSE);
    else if (row == NULL)
        tl_console_conclude(self->console, TL_VERDICT_NEUTRAL,
                            _("The selected job’s output appears here."), FALSE);
}

static void on_row_selected(TlQueueTool *self) {
    if (self->rows != NULL)
        show_output(self);
}

/* Rows stay where they are, so that none moves from under the pointer. The project's own new jobs
 * go first, and are selected. */
static void show_job(TlQueueTool *self, GHashTable *present, const TlQueueEntry *entry,
                     const TlArrival *arrival) {
    char *key = entry != NULL ? dup_key(entry) : g_strdup(arrival->id);
    TlQueueRow *row = g_hash_table_lookup(self->rows, key);
    const gboolean is_new = row == NULL;
    const gboolean is_own = entry == NULL || *entry->id != '\0';

    if (is_new) {
        row = tl_queue_row_new(self->watch);
        g_hash_table_insert(self->rows, g_strdup(key), row);
        gtk_list_box_insert(self->list, GTK_WIDGET(row), is_own ? 0 : -1);
    }
    tl_queue_row_show(row, entry, arrival);
    if (is_new && is_own)
        gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(row));
    g_hash_table_add(present, key);
}

static const TlArrival *find_arrival(const GPtrArray *arrivals, const char *id) {
    for (guint i = 0; i < arrivals->len; i++)
        if (g_str_equal(((const TlArrival *)arrivals->pdata[i])->id, id))
            return arrivals->pdata[i];
    return NULL;
}

static void show_jobs(TlQueueTool *self, const TlQueueReport *report) {
    const GPtrArray *arrivals = tl_queue_watch_get_arrivals(self->watch);
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iter;
    gpointer key;
    gpointer row;

    for (guint i = arrivals->len; i > 0; i--)
        show_job(self, present, NULL, arrivals->pdata[i - 1]);
    for (guint i = 0; report != NULL && i < MIN(report->entries->len, MOST_ROWS); i++) {
        const TlQueueEntry *entry = report->entries->pdata[i];
        show_job(self, present, entry, find_arrival(arrivals, entry->id));
    }

    g_hash_table_iter_init(&iter, self->rows);
    while (g_hash_table_iter_next(&iter, &key, &row)) {
        if (!g_hash_table_contains(present, key)) {
            g_hash_table_iter_remove(&iter);
            gtk_list_box_remove(self->list, row);
        }
    }
}

static void show_partitions(TlQueueTool *self, const TlQueueReport *report) {
    const TlHostSettings *host = tl_queue_watch_get_host(self->watch);
    const GPtrArray *partitions = host != NULL && report != NULL ? report->partitions : NULL;
    g_autoptr(GString) markup = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new(NULL);

    for (guint i = 0; partitions != NULL && i < partitions->len; i++) {
        const TlPartition *partition = partitions->pdata[i];
        g_autofree char *facts = tl_partition_describe(partition);
        g_autofree char *part = g_markup_printf_escaped("<b>%s</b> %s", partition->name, facts);
        g_string_append_printf(markup, "%s%s", i > 0 ? SEPARATOR : "", part);
        g_string_append_printf(lines, "%s%s: %s", i > 0 ? "\n" : "", partition->name, facts);
    }
    if (partitions != NULL && report->entries->len > MOST_ROWS)
        g_string_append_printf(g_string_append(markup, SEPARATOR), _("Showing %d of %u jobs"),
                               MOST_ROWS, report->entries->len);
    if (partitions == NULL && host != NULL) {
        g_autofree char *text = g_markup_printf_escaped(tl_queue_watch_may_connect(self->watch)
                                                            ? _("Asking Slurm on %s…")
                                                            : _("Not connected to %s"),
                                                        host->name);
        g_string_assign(markup, text);
    }
    gtk_label_set_markup(self->partitions, markup->str);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->partitions), lines->str);
}

static void update(TlQueueTool *self) {
    const TlQueueReport *report = tl_queue_watch_get_report(self->watch);
    const gboolean has_slurm = tl_queue_watch_get_host(self->watch) != NULL;
    const gboolean has_problem = report != NULL && report->problems->len > 0;
    const gboolean is_apart =
        has_problem || (has_slurm && !tl_queue_watch_may_connect(self->watch));
    g_autofree char *problem = g_utf8_make_valid(has_problem ? report->problems->pdata[0] : "", -1);

    if (self->rows == NULL)
        return;
    show_partitions(self, report);
    gtk_widget_set_visible(GTK_WIDGET(self->partitions), !has_problem);
    gtk_label_set_text(self->problem, problem);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->problem), problem);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), has_problem);
    gtk_button_set_label(self->refresh_button, is_apart ? _("Connect") : _("Refresh"));
    gtk_label_set_text(self->placeholder,
                       has_slurm
                           ? _("Run submits a job. It stays here, also while Tautline is closed.")
                           : _("Jobs on other hosts appear here. Add a host in the header bar."));
    show_jobs(self, report);
    show_output(self);
}

static void refresh(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlQueueTool *self = TL_QUEUE_TOOL(widget);

    stop_following(self);
    tl_queue_watch_refresh(self->watch, TRUE);
    update(self);
}

static void tl_queue_tool_map(GtkWidget *widget) {
    TlQueueTool *self = TL_QUEUE_TOOL(widget);

    GTK_WIDGET_CLASS(tl_queue_tool_parent_class)->map(widget);
    tl_queue_watch_set_in_view(self->watch, TRUE);
    update(self);
}

static void tl_queue_tool_unmap(GtkWidget *widget) {
    TlQueueTool *self = TL_QUEUE_TOOL(widget);

    tl_queue_watch_set_in_view(self->watch, FALSE);
    stop_following(self);
    GTK_WIDGET_CLASS(tl_queue_tool_parent_class)->unmap(widget);
}

static void tl_queue_tool_dispose(GObject *object) {
    g_clear_pointer(&TL_QUEUE_TOOL(object)->rows, g_hash_table_unref);
    G_OBJECT_CLASS(tl_queue_tool_parent_class)->dispose(object);
}

static void tl_queue_tool_finalize(GObject *object) {
    g_object_unref(TL_QUEUE_TOOL(object)->watch);
    G_OBJECT_CLASS(tl_queue_tool_parent_class)->finalize(object);
}

static void tl_queue_tool_class_init(TlQueueToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_queue_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_queue_tool_finalize;
    widget_class->map = tl_queue_tool_map;
    widget_class->unmap = tl_queue_tool_unmap;

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/queue-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlQueueTool, partitions);
    gtk_widget_class_bind_template_child(widget_class, TlQueueTool, problem);
    gtk_widget_class_bind_template_child(widget_class, TlQueueTool, refresh_button);
    gtk_widget_class_bind_template_child(widget_class, TlQueueTool, list);
    gtk_widget_class_bind_template_child(widget_class, TlQueueTool, placeholder);
    gtk_widget_class_bind_template_child(widget_class, TlQueueTool, paned);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_install_action(widget_class, "queue.refresh", NULL, refresh);
}

static void tl_queue_tool_init(TlQueueTool *self) {
    self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->console = tl_console_new(_("Job Output"), "");
    gtk_paned_set_end_child(self->paned, GTK_WIDGET(self->console));
}

GtkWidget *tl_queue_tool_new(TlQueueWatch *watch) {
    TlQueueTool *self = g_object_new(TL_TYPE_QUEUE_TOOL, NULL);

    self->watch = g_object_ref(watch);
    g_signal_connect_object(watch, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
