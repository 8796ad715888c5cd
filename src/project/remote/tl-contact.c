#include "tl-contact.h"

#include "tl-slurm.h"

#define FIRST_PAUSE (2 * G_TIME_SPAN_SECOND)
#define LONGEST_PAUSE G_TIME_SPAN_MINUTE
#define PARTITIONS_PAUSE G_TIME_SPAN_MINUTE

TlContact *tl_contact_new(void) {
    return g_new0(TlContact, 1);
}

void tl_contact_free(TlContact *self) {
    g_clear_pointer(&self->session, tl_session_free);
    g_clear_error(&self->problem);
    g_clear_pointer(&self->slurm_jobs, g_ptr_array_unref);
    g_clear_pointer(&self->partitions, g_ptr_array_unref);
    g_free(self->slurm_summary);
    g_free(self);
}

static gint64 lengthen(gint64 pause) {
    return CLAMP(2 * pause, FIRST_PAUSE, LONGEST_PAUSE);
}

void tl_contact_fail(TlContact *self, GError *error) {
    /* Trying a refused login again and again would get the user locked out. */
    const gboolean was_refused = self->session == NULL && !tl_conduit_error_is_passing(error);

    if (self->session != NULL && tl_conduit_is_broken(self->session->conduit))
        g_clear_pointer(&self->session, tl_session_free);
    g_clear_error(&self->problem);
    self->problem = error;
    self->retry_pause = lengthen(self->retry_pause);
    self->retry_time = was_refused ? G_MAXINT64 : g_get_monotonic_time() + self->retry_pause;
}

TlSession *tl_contact_connect(TlContact *self, const TlHostSettings *host,
                              const TlDialogue *dialogue, GCancellable *cancellable) {
    const TlAddress address = tl_host_settings_get_address(host);
    GError *error = NULL;

    self->was_used = TRUE;
    if (self->problem != NULL && g_get_monotonic_time() < self->retry_time)
        return NULL;
    g_clear_error(&self->problem);
    if (self->session == NULL &&
        (self->session = tl_session_open(&address, dialogue, cancellable, &error)) == NULL)
        tl_contact_fail(self, error);
    return self->session;
}

void tl_contact_begin(TlContact *self) {
    self->was_used = FALSE;
    if (g_get_monotonic_time() >= self->slurm_time)
        g_clear_pointer(&self->slurm_jobs, g_ptr_array_unref);
}

static char *dup_summary(const GPtrArray *jobs) {
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < jobs->len; i++) {
        const TlSlurmJob *job = jobs->pdata[i];
        if (!tl_slurm_job_has_ended(job))
            g_string_append_printf(text, "%s %s\n", job->id, job->state);
    }
    return g_string_free(text, FALSE);
}

void tl_contact_end(TlContact *self) {
    const gint64 now = g_get_monotonic_time();

    if (self->problem == NULL)
        self->retry_pause = 0;
    if (self->slurm_jobs == NULL)
        return;

    char *summary = dup_summary(self->slurm_jobs);
    const gboolean has_changed = g_strcmp0(summary, self->slurm_summary) != 0;
    g_free(self->slurm_summary);
    self->slurm_summary = summary;
    if (has_changed)
        self->partitions_time = 0;
    if (has_changed || now >= self->slurm_time) {
        self->slurm_pause = has_changed ? FIRST_PAUSE : lengthen(self->slurm_pause);
        self->slurm_time = now + self->slurm_pause;
    }
}

void tl_contact_hurry(TlContact *self) {
    self->retry_time = self->retry_pause = 0;
    self->slurm_time = self->slurm_pause = self->partitions_time = 0;
}

gboolean tl_contact_ask_slurm(TlContact *self, GCancellable *cancellable, GError **error) {
    if (g_get_monotonic_time() >= self->partitions_time) {
        g_clear_pointer(&self->partitions, g_ptr_array_unref);
        self->partitions = tl_slurm_list_partitions(self->session, cancellable, error);
        if (self->partitions == NULL)
            return FALSE;
        self->partitions_time = g_get_monotonic_time() + PARTITIONS_PAUSE;
    }
    if (self->slurm_jobs == NULL)
        self->slurm_jobs = tl_slurm_list_jobs(self->session, cancellable, error);
    return self->slurm_jobs != NULL;
}
