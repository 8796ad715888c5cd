#include "tl-queue.h"

#include "tl-contact.h"
#include "tl-job-files.h"

#include <glib/gi18n.h>

enum {
    /* Between looks at the jobs' folders, which do not trouble Slurm. */
    FIRST_PAUSE_SECONDS = 1,
    LONGEST_PAUSE_SECONDS = 5,
    SURVEYS_TO_A_SECOND = 5,
};

struct TlQueue {
    TlProject *project;
    TlDialogue dialogue;
    GHashTable *contacts; /* by the key of their settings */
    guint n_surveys;      /* since the last hurry */
};

static const TlKey entry_texts[] = {
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, id)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, slurm_id)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, name)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, state_label)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, detail)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, partition)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, elapsed)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, time_limit)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, nodes)},
    {"", "", TL_KEY_TEXT, offsetof(TlQueueEntry, job_folder)},
    {NULL},
};

TlQueueEntry *tl_queue_entry_copy(const TlQueueEntry *self) {
    TlQueueEntry *copy = g_memdup2(self, sizeof *self);
    copy->host = tl_host_settings_copy(self->host);
    tl_keys_own(entry_texts, copy);
    return copy;
}

void tl_queue_entry_free(TlQueueEntry *self) {
    tl_host_settings_free(self->host);
    tl_keys_clear(entry_texts, self);
    g_free(self);
}

const char *tl_queue_entry_get_label(const TlQueueEntry *self) {
    return *self->slurm_id != '\0' ? self->slurm_id : self->id;
}

void tl_queue_report_free(TlQueueReport *self) {
    g_ptr_array_unref(self->entries);
    g_clear_pointer(&self->partitions, g_ptr_array_unref);
    g_ptr_array_unref(self->arrivals);
    g_ptr_array_unref(self->problems);
    g_free(self);
}

TlQueue *tl_queue_new(TlProject *project, const TlDialogue *dialogue) {
    const TlQueue queue = {
        g_object_ref(project), *dialogue,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tl_contact_free)};
    return g_memdup2(&queue, sizeof queue);
}

void tl_queue_free(TlQueue *self) {
    g_hash_table_unref(self->contacts);
    g_object_unref(self->project);
    g_free(self);
}

static TlContact *ensure_contact(TlQueue *self, const TlHostSettings *host) {
    g_autofree char *key = tl_host_settings_dup_key(host);

    if (!g_hash_table_contains(self->contacts, key))
        g_hash_table_insert(self->contacts, g_strdup(key), tl_contact_new());
    return g_hash_table_lookup(self->contacts, key);
}

/* It borrows its strings. */
static TlQueueEntry describe(const TlPending *job) {
    return (TlQueueEntry){job->host,
                          job->id,
                          job->slurm_id,
                          job->command,
                          TL_QUEUE_UNKNOWN,
                          job->is_to_stop ? _("To be cancelled") : _("Not reached"),
                          .job_folder = job->job_folder};
}

static void add_entry(TlQueueReport *report, TlQueueEntry entry, const TlSlurmJob *job) {
    g_autofree char *reason = job != NULL ? tl_slurm_job_dup_reason(job) : NULL;

    if (job != NULL) {
        entry.state = tl_slurm_job_is_waiting(job) ? TL_QUEUE_WAITING : TL_QUEUE_RUNNING;
        entry.state_label = (char *)tl_slurm_job_get_state_label(job);
        entry.detail = reason;
        entry.partition = job->partition;
        entry.elapsed = job->elapsed;
        entry.time_limit = job->time_limit;
        entry.nodes = job->nodes;
    }
    g_ptr_array_add(report->entries, tl_queue_entry_copy(&entry));
}

static void add_ended(TlQueueReport *report, const TlPending *job) {
    g_autofree char *files =
        job->n_files > 0 ? g_strdup_printf(_("Still on the host: %s"), job->files_summary) : NULL;
    g_autofree char *detail = g_strstrip(g_strjoin(" ", job->message, files, NULL));
    TlQueueEntry entry = describe(job);

    entry.state = TL_QUEUE_ENDED;
    entry.state_label = *job->message != '\0' ? _("Failed") : _("Finished");
    entry.detail = detail;
    entry.has_files = job->n_files > 0;
    add_entry(report, entry, NULL);
}

static void add_examined(TlQueueReport *report, const TlPending *job,
                         const TlExamination *examination) {
    TlQueueEntry entry = describe(job);

    entry.state = examination->has_ended ? TL_QUEUE_ENDED : TL_QUEUE_RUNNING;
    entry.state_label = examination->has_ended ? _("Ended") : _("Running");
    entry.detail = examination->has_ended ? _("Its run is yet to be fetched") : NULL;
    add_entry(report, entry, examination->has_ended ? NULL : examination->in_slurm);
}

static gboolean look_after(TlQueue *self, TlContact *contact, TlPending *job, gboolean collects,
                           TlQueueReport *report, GCancellable *cancellable, GError **error) {
    TlFollowing following = {.input_fd = -1};
    TlExamination examination;

    if (!tl_follow(contact->session, job->job_folder, &following, 0, NULL, error) ||
        !tl_examine(job, contact->session, &following, &contact->slurm_jobs, &examination,
                    cancellable, error))
        return FALSE;
    if (!examination.has_ended || !collects) {
        add_examined(report, job, &examination);
        return TRUE;
    }

    TlArrival *arrival =
        tl_arrival_collect(job, self->project, contact->session, &examination, cancellable, error);
    if (arrival == NULL)
        return FALSE;
    g_ptr_array_add(report->arrivals, arrival);
    if (arrival->files.summary != NULL && arrival->files.folder == NULL)
        add_ended(report, job);
    return TRUE;
}

static void survey_job(TlQueue *self, const TlPending *listed, gboolean collects,
                       TlQueueReport *report, GCancellable *cancellable) {
    g_autoptr(GError) error = NULL;

    if (listed->stage == TL_STAGE_ENDED) {
        add_ended(report, listed);
        return;
    }

    g_autoptr(TlPending) job =
        tl_pending_claim(tl_project_get_folder(self->project), listed->id, &error);
    report->has_live_jobs = TRUE;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BUSY)) {
        TlQueueEntry entry = describe(listed);
        entry.state = TL_QUEUE_RUNNING;
        entry.state_label = _("Being followed");
        entry.is_attended = TRUE;
        add_entry(report, entry, NULL);
    }
    if (job == NULL || job->stage == TL_STAGE_ENDED)
        return;

    TlContact *contact = ensure_contact(self, job->host);
    if (tl_contact_connect(contact, job->host, &self->dialogue, cancellable) != NULL &&
        look_after(self, contact, job, collects, report, cancellable, &error))
        return;
    if (error != NULL)
        tl_contact_fail(contact, g_steal_pointer(&error));
    add_entry(report, describe(job), NULL);
}

static gboolean is_listed(const TlQueueReport *report, const TlSlurmJob *job, guint n_own) {
    for (guint i = 0; i < n_own; i++)
        if (g_str_equal(((const TlQueueEntry *)report->entries->pdata[i])->slurm_id, job->base_id))
            return TRUE;
    return FALSE;
}

static void survey_slurm(TlQueue *self, const TlHostSettings *host, TlQueueReport *report,
                         GCancellable *cancellable) {
    TlContact *contact = ensure_contact(self, host);
    const guint n_own = report->entries->len;
    GError *error = NULL;

    if (tl_contact_connect(contact, host, &self->dialogue, cancellable) == NULL)
        return;
    if (!tl_contact_ask_slurm(contact, cancellable, &error)) {
        tl_contact_fail(contact, error);
        return;
    }
    report->partitions = g_ptr_array_ref(contact->partitions);
    for (guint i = 0; i < contact->slurm_jobs->len; i++) {
        const TlSlurmJob *job = contact->slurm_jobs->pdata[i];
        if (!tl_slurm_job_has_ended(job) && !is_listed(report, job, n_own))
            add_entry(report, (TlQueueEntry){(TlHostSettings *)host, NULL, job->id, job->name},
                      job);
    }
}

static void begin_contact(gpointer key, gpointer contact, gpointer user_data) {
    tl_contact_begin(contact);
}

/* One that is not needed now keeps only the memory of a failure. */
static gboolean end_contact(gpointer key, gpointer value, gpointer user_data) {
    TlContact *contact = value;
    const TlQueueReport *report = user_data;

    tl_contact_end(contact);
    if (contact->was_used && contact->problem != NULL)
        g_ptr_array_add(report->problems, g_strdup(contact->problem->message));
    return !contact->was_used && contact->problem == NULL;
}

TlQueueReport *tl_queue_survey(TlQueue *self, const TlQueueSurvey *survey,
                               GCancellable *cancellable) {
    TlQueueReport *report = g_new(TlQueueReport, 1);

    *report = (TlQueueReport){
        .entries = g_ptr_array_new_with_free_func((GDestroyNotify)tl_queue_entry_free),
        .arrivals = g_ptr_array_new_with_free_func((GDestroyNotify)tl_arrival_free),
        .problems = g_ptr_array_new_with_free_func(g_free),
        .pause_seconds =
            MIN(FIRST_PAUSE_SECONDS + self->n_surveys / SURVEYS_TO_A_SECOND, LONGEST_PAUSE_SECONDS),
    };
    g_autoptr(GPtrArray) jobs =
        tl_pending_list(tl_project_get_folder(self->project), report->problems);

    self->n_surveys++;
    g_hash_table_foreach(self->contacts, begin_contact, NULL);
    for (guint i = 0; i < jobs->len; i++)
        survey_job(self, jobs->pdata[i], survey->collects, report, cancellable);
    if (survey->host != NULL && survey->host->scheduler == TL_SCHEDULER_SLURM)
        survey_slurm(self, survey->host, report, cancellable);
    g_hash_table_foreach_remove(self->contacts, end_contact, report);
    return report;
}

static void hurry_contact(gpointer key, gpointer contact, gpointer user_data) {
    tl_contact_hurry(contact);
}

void tl_queue_hurry(TlQueue *self) {
    self->n_surveys = 0;
    g_hash_table_foreach(self->contacts, hurry_contact, NULL);
}

static TlSession *connect_now(TlQueue *self, const TlHostSettings *host, GCancellable *cancellable,
                              GError **error) {
    TlContact *contact = ensure_contact(self, host);

    tl_queue_hurry(self);
    if (tl_contact_connect(contact, host, &self->dialogue, cancellable) == NULL)
        g_propagate_error(error, g_error_copy(contact->problem));
    return contact->session;
}

gboolean tl_queue_cancel(TlQueue *self, const TlQueueEntry *entry, GCancellable *cancellable,
                         GError **error) {
    if (*entry->id != '\0' && !entry->is_attended) {
        g_autoptr(TlPending) job =
            tl_pending_claim(tl_project_get_folder(self->project), entry->id, error);
        if (job == NULL)
            return FALSE;
        tl_queue_hurry(self);
        job->is_to_stop = TRUE;
        return tl_pending_save(job, error);
    }

    TlSession *session = connect_now(self, entry->host, cancellable, error);
    return session != NULL &&
           (*entry->slurm_id != '\0' ? tl_slurm_cancel(session, entry->slurm_id, error)
                                     : tl_follow_stop(session, entry->job_folder, error));
}

gboolean tl_queue_discard(TlQueue *self, const TlQueueEntry *entry, char **left_behind,
                          GCancellable *cancellable, GError **error) {
    if (*entry->id == '\0' || entry->state == TL_QUEUE_WAITING ||
        entry->state == TL_QUEUE_RUNNING) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_BUSY, _("Job %s has not ended. Cancel it first."),
                    tl_queue_entry_get_label(entry));
        return FALSE;
    }

    g_autoptr(TlPending) job =
        tl_pending_claim(tl_project_get_folder(self->project), entry->id, error);
    if (job == NULL)
        return FALSE;

    /* One whose state is not known may still be running in its folder. */
    TlSession *session =
        entry->state == TL_QUEUE_ENDED ? connect_now(self, job->host, cancellable, NULL) : NULL;
    if (session != NULL && tl_job_files_discard(job, session, NULL))
        return TRUE;
    *left_behind = g_strdup(job->job_folder);
    return !g_cancellable_set_error_if_cancelled(cancellable, error) &&
           tl_pending_delete(job, error);
}

gboolean tl_queue_follow_output(const TlQueueEntry *entry, const TlDialogue *dialogue,
                                const TlStreams *streams, GCancellable *cancellable,
                                GError **error) {
    const TlAddress address = tl_host_settings_get_address(entry->host);
    g_autoptr(TlSession) session = tl_session_open(&address, dialogue, cancellable, error);
    if (session == NULL)
        return FALSE;

    g_autofree char *path =
        *entry->id != '\0' ? g_build_filename(entry->job_folder, TL_JOB_OUTPUT, NULL)
                           : tl_slurm_find_output(session, entry->slurm_id, cancellable, error);
    if (path == NULL)
        return FALSE;

    /* The file appears only when the job starts. */
    g_autoptr(TlCommand) command =
        tl_command_new((const char *[]){"tail", "-n", "1000", "-F", "--", path, NULL}, NULL);
    TlStreams without_errors = *streams;
    TlExit exit;
    without_errors.drop_errors = TRUE;
    return tl_session_run(session, command, &without_errors, cancellable, &exit, error);
}
