#include "tl-attendance.h"

#include <glib/gi18n.h>
#include <poll.h>

enum {
    FIRST_PAUSE_MS = 500,
    LONGEST_PAUSE_MS = 30000,
    PATIENCE_MS = 10 * 60 * 1000, /* with a lost connection */
};

typedef struct {
    const TlAttendance *given;
    GCancellable *interrupt; /* by either of the given ones */
    gboolean has_seen_stop;
    TlFollowing following;
    GPtrArray *slurm_jobs;
    char *told; /* the last state that was */
} Attendant;

static void on_cancelled(GCancellable *cancellable, gpointer interrupt) {
    g_cancellable_cancel(interrupt);
}

static void pause_for(int milliseconds, GCancellable *cancellable) {
    struct pollfd fd = {g_cancellable_get_fd(cancellable), POLLIN};

    poll(&fd, 1, milliseconds);
    if (fd.fd >= 0)
        g_cancellable_release_fd(cancellable);
}

/* Once the job has been told to stop, only leaving interrupts. */
static GCancellable *get_interrupt(const Attendant *self) {
    return self->has_seen_stop ? self->given->leave : self->interrupt;
}

static gboolean note_stop(Attendant *self, GError **error) {
    if (self->has_seen_stop || !g_cancellable_is_cancelled(self->given->stop) ||
        g_cancellable_is_cancelled(self->given->leave))
        return TRUE;
    self->has_seen_stop = TRUE;
    self->given->job->is_to_stop = TRUE;
    return tl_pending_save(self->given->job, error);
}

/* Returns whether it is news. */
static gboolean tell_state(Attendant *self, const TlSlurmJob *job) {
    g_autofree char *reason = tl_slurm_job_dup_reason(job);
    g_autofree char *text =
        g_strdup_printf(*reason != '\0' ? _("Job %s: %s. %s.") : _("Job %s: %s.%s"), job->base_id,
                        tl_slurm_job_get_state_label(job), reason);

    if (g_strcmp0(text, self->told) == 0)
        return FALSE;
    tl_job_streams_tell(self->given->streams, "%s", text);
    g_free(self->told);
    self->told = g_steal_pointer(&text);
    return TRUE;
}

static gboolean follow(Attendant *self, int milliseconds, GError **error) {
    const TlAttendance *given = self->given;

    return tl_follow(*given->session, given->job->job_folder, &self->following, milliseconds,
                     get_interrupt(self), error);
}

static gboolean wait_for_end(Attendant *self, TlExamination *ending, GError **error) {
    const TlAttendance *given = self->given;
    const gboolean is_batch = tl_pending_is_batch(given->job);

    for (int pause = 0;;) {
        const gboolean had_status = self->following.state != TL_FOLLOWED_GOES_ON;
        const gboolean was_stopping = self->has_seen_stop;

        /* Following returns at once when there is a status, and Slurm may need longer. */
        if (had_status)
            pause_for(pause, get_interrupt(self));
        g_clear_pointer(&self->slurm_jobs, g_ptr_array_unref);
        if (!follow(self, is_batch || pause == 0 ? pause : -1, error) || !note_stop(self, error) ||
            g_cancellable_set_error_if_cancelled(given->leave, error) ||
            !tl_examine(given->job, *given->session, &self->following, &self->slurm_jobs, ending,
                        NULL, error))
            return FALSE;
        if (ending->has_ended)
            return follow(self, 0, error);

        const gboolean is_news = (ending->in_slurm != NULL && tell_state(self, ending->in_slurm)) ||
                                 had_status != (self->following.state != TL_FOLLOWED_GOES_ON) ||
                                 was_stopping != self->has_seen_stop;
        pause = is_news ? FIRST_PAUSE_MS : CLAMP(2 * pause, FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
    }
}

static TlArrival *try_once(Attendant *self, gboolean *has_connected, GError **error) {
    const TlAttendance *given = self->given;
    const TlAddress address = tl_host_settings_get_address(given->job->host);
    TlExamination ending;

    if (*given->session == NULL) {
        *given->session = tl_session_open(&address, given->dialogue, get_interrupt(self), error);
        if (*given->session == NULL)
            return NULL;
        if (*has_connected)
            tl_job_streams_tell(given->streams, _("Connected to %s again."), address.name);
    }
    *has_connected = TRUE;
    tl_job_streams_set_raw(given->streams, given->job->has_terminal);
    const gboolean has_ended = wait_for_end(self, &ending, error);
    tl_job_streams_set_raw(given->streams, FALSE);
    if (!has_ended)
        return NULL;
    return tl_arrival_collect(given->job, given->project, *given->session, &ending,
                              get_interrupt(self), error);
}

static TlArrival *persevere(Attendant *self, GError **error) {
    const TlAttendance *given = self->given;
    gboolean has_connected = FALSE;
    int waited = 0;

    for (;;) {
        g_autoptr(GError) cause = NULL;
        TlArrival *arrival = try_once(self, &has_connected, &cause);
        if (arrival != NULL)
            return arrival;

        if (!has_connected || !tl_conduit_error_is_passing(cause) ||
            (*given->session == NULL && waited > PATIENCE_MS)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (*given->session != NULL) {
            tl_job_streams_tell(given->streams,
                                _("%s The job goes on there. Trying to connect again…"),
                                cause->message);
            g_clear_pointer(given->session, tl_session_free);
            waited = 0;
        }

        const int pause = CLAMP(waited / 2, FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
        pause_for(pause, self->interrupt);
        if (g_cancellable_set_error_if_cancelled(self->interrupt, error))
            return NULL;
        waited += pause;
    }
}

static void explain_leaving(const TlPending *job, const GError *cause, GError **error) {
    const gboolean was_cancelled = g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_autofree char *state = g_strdup_printf(
        job->is_to_stop ? _("Job %s will be ended once %s can be reached, from the Queue or with "
                            "“tautline-cli jobs --fetch”.")
                        : _("Job %s is kept on %s. The Queue fetches its run, and so does "
                            "“tautline-cli jobs --fetch”."),
        tl_pending_get_label(job), job->host->name);

    g_set_error(error, cause->domain, cause->code, "%s%s%s", was_cancelled ? "" : cause->message,
                was_cancelled ? "" : " ", state);
}

TlArrival *tl_attend(const TlAttendance *attendance, GError **error) {
    g_autoptr(GCancellable) interrupt = g_cancellable_new();
    GCancellable *const causes[] = {attendance->stop, attendance->leave};
    gulong handlers[G_N_ELEMENTS(causes)] = {0};
    g_autoptr(GError) cause = NULL;
    Attendant self = {attendance, interrupt,
                      .following = tl_job_streams_new_following(
                          attendance->streams, !tl_pending_is_batch(attendance->job))};

    for (gsize i = 0; i < G_N_ELEMENTS(causes); i++)
        if (causes[i] != NULL)
            handlers[i] =
                g_cancellable_connect(causes[i], G_CALLBACK(on_cancelled), interrupt, NULL);
    TlArrival *arrival = persevere(&self, &cause);
    for (gsize i = 0; i < G_N_ELEMENTS(causes); i++)
        if (causes[i] != NULL)
            g_cancellable_disconnect(causes[i], handlers[i]);

    if (arrival == NULL && !g_cancellable_is_cancelled(attendance->leave)) {
        note_stop(&self, NULL);
        explain_leaving(attendance->job, cause, error);
    }
    g_clear_pointer(&self.slurm_jobs, g_ptr_array_unref);
    g_free(self.told);
    return arrival;
}

void tl_attendance_tell_of_files(TlJobStreams *streams, const TlArrival *arrival) {
    if (arrival->files.folder != NULL)
        tl_job_streams_tell(streams, _("It wrote %s, now in %s"), arrival->files.summary,
                            arrival->files.folder);
    else if (arrival->files.summary != NULL)
        tl_job_streams_tell(streams,
                            _("It wrote %s, still on %s. Fetch that in the Queue, or with "
                              "“tautline-cli jobs --files %s”."),
                            arrival->files.summary, arrival->host, arrival->label);
}
