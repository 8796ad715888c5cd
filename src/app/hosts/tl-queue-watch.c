#include "tl-queue-watch.h"

#include "tl-job-files.h"

#include <glib/gi18n.h>

enum {
    MOST_ARRIVALS = 20,
    TRANSFER_LOOK_MS = 250,
};

struct _TlQueueWatch {
    GObject parent_instance;

    TlProject *project;
    TlBus *bus;
    TlAsker *asker;
    GCancellable *stopping;
    TlQueue *queue; /* the survey's alone while one is under way */

    TlHostSettings *host;
    gboolean may_connect;
    gboolean is_in_view;

    gboolean is_surveying;
    gboolean is_hurried;
    guint timer;
    GPtrArray *to_cancel; /* of TlQueueEntry */
    GPtrArray *to_discard;

    TlQueueReport *report;
    GPtrArray *arrivals;
    GHashTable *transfers; /* the GTask for each job's id */
    guint transfer_timer;
};

static guint changed_signal;
static guint arrived_signal;
static guint failed_signal;

G_DEFINE_FINAL_TYPE(TlQueueWatch, tl_queue_watch, G_TYPE_OBJECT)

typedef struct {
    TlHostSettings *host;
    gboolean is_hurried;
    GPtrArray *to_cancel;
    GPtrArray *to_discard;
    TlSelection *basis;

    GString *failures;
    TlQueueReport *report;
    TlSelection *selection; /* of the last run that arrived */
} Survey;

static void free_survey(gpointer data) {
    Survey *survey = data;

    g_clear_pointer(&survey->host, tl_host_settings_free);
    g_ptr_array_unref(survey->to_cancel);
    g_ptr_array_unref(survey->to_discard);
    tl_selection_unref(survey->basis);
    g_string_free(survey->failures, TRUE);
    g_clear_pointer(&survey->report, tl_queue_report_free);
    g_clear_pointer(&survey->selection, tl_selection_unref);
    g_free(survey);
}

static GPtrArray *new_entries(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)tl_queue_entry_free);
}

static void carry_out_requests(TlQueue *queue, const Survey *survey, GCancellable *cancellable) {
    for (guint i = 0; i < survey->to_cancel->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!tl_queue_cancel(queue, survey->to_cancel->pdata[i], cancellable, &error))
            g_string_append_printf(survey->failures, "%s\n", error->message);
    }
    for (guint i = 0; i < survey->to_discard->len; i++) {
        const TlQueueEntry *entry = survey->to_discard->pdata[i];
        g_autofree char *left = NULL;
        g_autoptr(GError) error = NULL;

        if (!tl_queue_discard(queue, entry, &left, cancellable, &error))
            g_string_append_printf(survey->failures, "%s\n", error->message);
        else if (left != NULL)
            g_string_append_printf(survey->failures,
                                   _("The job is forgotten, but “%s” stays on %s.\n"), left,
                                   entry->host->name);
    }
}

static void take_survey(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const TlQueueWatch *self = source;
    Survey *survey = data;
    TlRun *latest = NULL;

    if (survey->is_hurried)
        tl_queue_hurry(self->queue);
    carry_out_requests(self->queue, survey, cancellable);
    survey->report =
        tl_queue_survey(self->queue, &(TlQueueSurvey){survey->host, TRUE}, cancellable);
    for (guint i = 0; i < survey->report->arrivals->len; i++) {
        const TlArrival *arrival = survey->report->arrivals->pdata[i];
        latest = arrival->run != NULL ? arrival->run : latest;
    }
    if (latest != NULL)
        survey->selection = tl_selection_with_run(survey->basis, latest);
    g_task_return_boolean(task, TRUE);
}

static gboolean asks_host(const TlQueueWatch *self) {
    return self->host != NULL && self->may_connect && self->is_in_view;
}

static gboolean start_survey(gpointer user_data);

static void on_surveyed(GObject *source, GAsyncResult *result, gpointer user_data) {
    TlQueueWatch *self = TL_QUEUE_WATCH(source);
    Survey *survey = g_task_get_task_data(G_TASK(result));

    self->is_surveying = FALSE;
    if (g_cancellable_is_cancelled(self->stopping))
        return;

    g_clear_pointer(&self->report, tl_queue_report_free);
    self->report = g_steal_pointer(&survey->report);
    for (guint i = 0; i < self->report->arrivals->len; i++) {
        const TlArrival *arrival = self->report->arrivals->pdata[i];
        const gboolean is_selected =
            survey->selection != NULL && survey->selection->run == arrival->run;
        tl_queue_watch_add_arrival(self, arrival);
        g_signal_emit(self, arrived_signal, 0, arrival, is_selected ? survey->selection : NULL);
    }
    g_ptr_array_set_size(self->report->arrivals, 0);
    if (survey->failures->len > 0)
        g_signal_emit(self, failed_signal, 0, _("Could Not Finish"),
                      g_strchomp(survey->failures->str));

    if (self->is_hurried)
        start_survey(self);
    /* A survey that asked the host is followed by one that lets go of its session. */
    else if (!self->is_surveying &&
             (self->report->has_live_jobs || asks_host(self) || survey->host != NULL))
        self->timer = g_timeout_add(self->report->pause_seconds * 1000, start_survey, self);
    g_signal_emit(self, changed_signal, 0);
}

static gboolean start_survey(gpointer user_data) {
    TlQueueWatch *self = user_data;

    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->is_surveying || g_cancellable_is_cancelled(self->stopping))
        return G_SOURCE_REMOVE;

    const Survey survey = {asks_host(self) ? tl_host_settings_copy(self->host) : NULL,
                           self->is_hurried,
                           self->to_cancel,
                           self->to_discard,
                           tl_selection_with_function(tl_bus_get_selection(self->bus), TL_NO_ID),
                           g_string_new(NULL)};
    g_autoptr(GTask) task = g_task_new(self, self->stopping, on_surveyed, NULL);

    self->to_cancel = new_entries();
    self->to_discard = new_entries();
    self->is_hurried = FALSE;
    self->is_surveying = TRUE;
    g_task_set_task_data(task, g_memdup2(&survey, sizeof survey), free_survey);
    g_task_run_in_thread(task, take_survey);
    return G_SOURCE_REMOVE;
}

void tl_queue_watch_refresh(TlQueueWatch *self, gboolean connects) {
    self->may_connect |= connects;
    self->is_hurried = TRUE;
    start_survey(self);
}

void tl_queue_watch_set_host(TlQueueWatch *self, const TlHostSettings *host) {
    const gboolean has_slurm = host != NULL && host->scheduler == TL_SCHEDULER_SLURM;
    g_autofree char *before = self->host != NULL ? tl_host_settings_dup_key(self->host) : NULL;
    g_autofree char *now = has_slurm ? tl_host_settings_dup_key(host) : NULL;

    g_clear_pointer(&self->host, tl_host_settings_free);
    self->host = has_slurm ? tl_host_settings_copy(host) : NULL;
    if (g_strcmp0(before, now) == 0)
        return;
    self->may_connect = FALSE;
    start_survey(self);
    g_signal_emit(self, changed_signal, 0);
}

const TlHostSettings *tl_queue_watch_get_host(TlQueueWatch *self) {
    return self->host;
}

gboolean tl_queue_watch_may_connect(TlQueueWatch *self) {
    return self->may_connect;
}

void tl_queue_watch_set_in_view(TlQueueWatch *self, gboolean is_in_view) {
    self->is_in_view = is_in_view;
    if (is_in_view)
        start_survey(self);
}

const TlQueueReport *tl_queue_watch_get_report(TlQueueWatch *self) {
    return self->report;
}

const GPtrArray *tl_queue_watch_get_arrivals(TlQueueWatch *self) {
    return self->arrivals;
}

void tl_queue_watch_add_arrival(TlQueueWatch *self, const TlArrival *arrival) {
    g_ptr_array_insert(self->arrivals, 0, tl_arrival_copy_without_run(arrival));
    if (self->arrivals->len > MOST_ARRIVALS)
        g_ptr_array_set_size(self->arrivals, MOST_ARRIVALS);
}

TlAsker *tl_queue_watch_get_asker(TlQueueWatch *self) {
    return self->asker;
}

void tl_queue_watch_cancel(TlQueueWatch *self, const TlQueueEntry *entry) {
    g_ptr_array_add(self->to_cancel, tl_queue_entry_copy(entry));
    tl_queue_watch_refresh(self, FALSE);
}

static TlArrival *find_arrival(const TlQueueWatch *self, const char *id) {
    for (guint i = 0; i < self->arrivals->len; i++)
        if (g_str_equal(((const TlArrival *)self->arrivals->pdata[i])->id, id))
            return self->arrivals->pdata[i];
    return NULL;
}

void tl_queue_watch_discard(TlQueueWatch *self, const TlQueueEntry *entry) {
    g_ptr_array_remove(self->arrivals, find_arrival(self, entry->id));
    g_ptr_array_add(self->to_discard, tl_queue_entry_copy(entry));
    tl_queue_watch_refresh(self, FALSE);
}

typedef struct {
    TlQueueEntry *entry;
    _Atomic int percent;
    TlFetchedFiles files;
} Transfer;

static void free_transfer(gpointer data) {
    Transfer *transfer = data;

    tl_queue_entry_free(transfer->entry);
    tl_fetched_files_clear(&transfer->files);
    g_free(transfer);
}

static void on_fetched(gint64 done, gint64 all, gpointer transfer) {
    ((Transfer *)transfer)->percent = (int)(done * 100 / MAX(all, 1));
}

static void transfer_files(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const TlQueueWatch *self = source;
    const TlDialogue dialogue = tl_asker_get_dialogue(self->asker);
    Transfer *transfer = data;
    GError *error = NULL;

    if (tl_job_files_request(self->project, transfer->entry->id, &dialogue, on_fetched, transfer,
                             &transfer->files, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_transferred(GObject *source, GAsyncResult *result, gpointer user_data) {
    TlQueueWatch *self = TL_QUEUE_WATCH(source);
    Transfer *transfer = g_task_get_task_data(G_TASK(result));
    const TlQueueEntry *entry = transfer->entry;
    g_autoptr(GError) error = NULL;

    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        if (find_arrival(self, entry->id) == NULL)
            tl_queue_watch_add_arrival(self, &(TlArrival){entry->id,
                                                          (char *)tl_queue_entry_get_label(entry),
                                                          entry->host->name, entry->name});
        TlArrival *arrival = find_arrival(self, entry->id);
        tl_fetched_files_clear(&arrival->files);
        arrival->files = transfer->files;
        transfer->files = (TlFetchedFiles){0};
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_autofree char *text =
            g_strdup_printf(_("%s Fetching again goes on where it stopped."), error->message);
        g_signal_emit(self, failed_signal, 0, _("Could Not Fetch the Files"), text);
    }
    g_hash_table_remove(self->transfers, entry->id);
    if (g_hash_table_size(self->transfers) == 0)
        g_clear_handle_id(&self->transfer_timer, g_source_remove);
    start_survey(self);
}

static gboolean show_transfers(gpointer self) {
    g_signal_emit(self, changed_signal, 0);
    return G_SOURCE_CONTINUE;
}

void tl_queue_watch_toggle_transfer(TlQueueWatch *self, const TlQueueEntry *entry) {
    GTask *task = g_hash_table_lookup(self->transfers, entry->id);
    if (task != NULL) {
        g_cancellable_cancel(g_task_get_cancellable(task));
        return;
    }

    g_autoptr(GCancellable) pause = g_cancellable_new();
    Transfer *transfer = g_new0(Transfer, 1);

    transfer->entry = tl_queue_entry_copy(entry);
    task = g_task_new(self, pause, on_transferred, NULL);
    g_task_set_check_cancellable(task, FALSE);
    g_task_set_task_data(task, transfer, free_transfer);
    g_hash_table_insert(self->transfers, transfer->entry->id, task);
    g_task_run_in_thread(task, transfer_files);
    if (self->transfer_timer == 0)
        self->transfer_timer = g_timeout_add(TRANSFER_LOOK_MS, show_transfers, self);
    show_transfers(self);
}

int tl_queue_watch_get_transfer(TlQueueWatch *self, const char *id) {
    GTask *task = g_hash_table_lookup(self->transfers, id);
    return task != NULL ? ((const Transfer *)g_task_get_task_data(task))->percent : -1;
}

static void pause_transfer(gpointer id, gpointer task, gpointer user_data) {
    g_cancellable_cancel(g_task_get_cancellable(task));
}

void tl_queue_watch_stop(TlQueueWatch *self) {
    g_cancellable_cancel(self->stopping);
    g_hash_table_foreach(self->transfers, pause_transfer, NULL);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_handle_id(&self->transfer_timer, g_source_remove);
}

static void tl_queue_watch_finalize(GObject *object) {
    TlQueueWatch *self = TL_QUEUE_WATCH(object);

    tl_queue_free(self->queue);
    g_object_unref(self->project);
    g_object_unref(self->bus);
    g_object_unref(self->asker);
    g_object_unref(self->stopping);
    g_clear_pointer(&self->host, tl_host_settings_free);
    g_ptr_array_unref(self->to_cancel);
    g_ptr_array_unref(self->to_discard);
    g_clear_pointer(&self->report, tl_queue_report_free);
    g_ptr_array_unref(self->arrivals);
    g_hash_table_unref(self->transfers);
    G_OBJECT_CLASS(tl_queue_watch_parent_class)->finalize(object);
}

static void tl_queue_watch_class_init(TlQueueWatchClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_queue_watch_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_QUEUE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    arrived_signal = g_signal_new("arrived", TL_TYPE_QUEUE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
    failed_signal = g_signal_new("failed", TL_TYPE_QUEUE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void tl_queue_watch_init(TlQueueWatch *self) {
    self->stopping = g_cancellable_new();
    self->to_cancel = new_entries();
    self->to_discard = new_entries();
    self->arrivals = g_ptr_array_new_with_free_func((GDestroyNotify)tl_arrival_free);
    self->transfers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
}

TlQueueWatch *tl_queue_watch_new(TlProject *project, TlBus *bus, TlAsker *asker) {
    TlQueueWatch *self = g_object_new(TL_TYPE_QUEUE_WATCH, NULL);
    const TlDialogue dialogue = tl_asker_get_dialogue(asker);

    self->project = g_object_ref(project);
    self->bus = g_object_ref(bus);
    self->asker = g_object_ref(asker);
    self->queue = tl_queue_new(project, &dialogue);
    return self;
}
