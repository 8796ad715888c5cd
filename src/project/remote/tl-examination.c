#include "tl-examination.h"

#include "tl-transfer.h"

#include <glib/gi18n.h>

static const TlExit ended_from_outside = {128 + SIGTERM, SIGTERM};

/* The connection may have been lost before the host's answer came. */
static gboolean learn_of_start(TlPending *job, TlSession *session, GError **error) {
    g_autofree char *pulse = g_build_filename(job->job_folder, TL_JOB_PULSE, NULL);
    g_autofree char *sign = tl_pending_is_batch(job)
                                ? tl_slurm_recall_id(session, job->job_folder, error)
                                : tl_transfer_read_text(session, pulse, 0, 1, NULL, error);
    if (sign == NULL || *sign == '\0')
        return sign != NULL;

    job->stage = TL_STAGE_STARTED;
    if (tl_pending_is_batch(job))
        tl_pending_set(&job->slurm_id, g_steal_pointer(&sign));
    return tl_pending_save(job, error);
}

static gboolean stop(TlPending *job, TlSession *session, GError **error) {
    if (!(tl_pending_is_batch(job) ? tl_slurm_cancel(session, job->slurm_id, error)
                                   : tl_follow_stop(session, job->job_folder, error)))
        return FALSE;
    job->is_to_stop = FALSE;
    job->was_stopped = TRUE;
    return tl_pending_save(job, error);
}

/* Each task of an array writes the status, and a job that is queued again keeps its old one. */
static gboolean is_about_to_end(const TlSlurmJob *job, const TlFollowing *followed) {
    return followed->state == TL_FOLLOWED_ENDED && g_str_equal(job->id, job->base_id);
}

static gboolean examine_batch(const TlPending *job, TlSession *session, const TlFollowing *followed,
                              GPtrArray **jobs, TlExamination *examination,
                              GCancellable *cancellable, GError **error) {
    const TlSlurmJob *found = *jobs != NULL ? tl_slurm_find_job(*jobs, job->slurm_id) : NULL;

    /* The last list may be older than the job. */
    if (found == NULL || is_about_to_end(found, followed)) {
        g_clear_pointer(jobs, g_ptr_array_unref);
        *jobs = tl_slurm_list_jobs(session, cancellable, error);
        if (*jobs == NULL)
            return FALSE;
        found = tl_slurm_find_job(*jobs, job->slurm_id);
    }
    examination->in_slurm = found;
    examination->has_ended = found == NULL || tl_slurm_job_has_ended(found);
    /* A task of an array that Slurm has ended leaves the status to the others. */
    if (found != NULL && examination->has_ended && examination->exit.code == 0 &&
        !g_str_equal(found->id, found->base_id) && !g_str_equal(found->state, "COMPLETED"))
        examination->exit = ended_from_outside;
    if (!examination->has_ended || examination->has_status)
        return TRUE;

    /* The job may have written its status just before Slurm was asked. */
    TlFollowing again = {.input_fd = -1};
    if (!tl_follow(session, job->job_folder, &again, 0, NULL, error))
        return FALSE;
    examination->has_status = again.state == TL_FOLLOWED_ENDED;
    if (examination->has_status)
        examination->exit = again.exit;
    else if (found != NULL && g_str_equal(found->state, "COMPLETED"))
        examination->exit = (TlExit){0};
    return TRUE;
}

gboolean tl_examine(TlPending *job, TlSession *session, const TlFollowing *followed,
                    GPtrArray **slurm_jobs, TlExamination *examination, GCancellable *cancellable,
                    GError **error) {
    const gboolean has_status = followed->state == TL_FOLLOWED_ENDED;

    *examination =
        (TlExamination){followed->state != TL_FOLLOWED_GOES_ON,
                        has_status ? followed->exit : ended_from_outside, NULL, has_status};
    if (job->stage == TL_STAGE_STARTING && !learn_of_start(job, session, error))
        return FALSE;
    if (job->stage == TL_STAGE_STARTING) {
        examination->has_ended = TRUE;
        return TRUE;
    }
    if (job->is_to_stop && (tl_pending_is_batch(job) || !examination->has_ended)) {
        g_clear_pointer(slurm_jobs, g_ptr_array_unref);
        if (!stop(job, session, error))
            return FALSE;
    }
    return !tl_pending_is_batch(job) ||
           examine_batch(job, session, followed, slurm_jobs, examination, cancellable, error);
}

const char *tl_examination_explain(const TlExamination *self, const TlPending *job,
                                   const char *output) {
    if (job->stage == TL_STAGE_STARTING)
        return _("The connection was lost before the job had started. Run it again.");
    if (job->was_stopped && self->exit.code != 0)
        return _("The job was cancelled.");
    if (!tl_pending_is_batch(job))
        return self->has_status ? NULL
                                : _("The job vanished from its host, as happens when the host is "
                                    "restarted or ends all processes at logout.");

    const char *by_slurm =
        self->exit.code != 0 ? tl_slurm_explain_ending(self->in_slurm, output) : NULL;
    if (by_slurm != NULL || self->has_status)
        return by_slurm;
    return _(
        "The job’s script did not reach its end. Check that the compute nodes can write to the "
        "host’s folder and its scratch folder.");
}
