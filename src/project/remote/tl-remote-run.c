#include "tl-remote-run.h"

#include "tl-attendance.h"
#include "tl-files.h"
#include "tl-job-files.h"
#include "tl-raw-run.h"
#include "tl-recording.h"

#include <glib/gi18n.h>

void tl_remote_result_clear(TlRemoteResult *self) {
    g_clear_pointer(&self->arrival, tl_arrival_free);
    g_clear_pointer(&self->pending, g_free);
}

static void describe(const TlRemoteRun *self, const TlRunRequest *request, TlPending *job) {
    const char *project = tl_project_get_folder(self->project);
    const TlTwin *twin = self->host->twin;
    const char *copy = tl_files_relative(twin->here, request->project_copy);
    g_autofree char *run_folder = tl_history_dup_next_folder(tl_project_get_history(self->project));
    g_autoptr(GDateTime) now = g_date_time_new_now_local();

    tl_pending_set(&job->job_folder,
                   g_build_filename(self->host->session->scratch, "jobs", job->id, NULL));
    tl_pending_set(&job->built_folder, g_strdup(twin->there));
    tl_pending_set(&job->twin_folder, g_strdup(twin->here));
    tl_pending_set(&job->copy_root, g_strndup(copy, strlen(copy) - strlen(project)));
    tl_pending_set(&job->run_name, g_path_get_basename(run_folder));
    tl_pending_set(&job->command, g_strdup(request->shown_command));
    tl_pending_set(&job->working_folder,
                   g_canonicalize_filename(request->launch->working_folder, project));
    tl_pending_set(&job->started, g_date_time_format_iso8601(now));
    tl_pending_set(&job->commit, tl_recording_dup_commit(project));
}

static gboolean confirm(const TlRemoteRun *self, TlSubmission *submission, GError **error) {
    const TlRemoteOptions *options = self->options;
    if (options->confirm == NULL)
        return TRUE;

    g_autoptr(GPtrArray) partitions =
        tl_slurm_list_partitions(self->host->session, self->cancellable, NULL);
    submission->partitions = partitions;
    const gboolean is_wanted =
        options->confirm(submission, self->cancellable, options->dialogue.user_data);
    submission->partitions = NULL;
    if (!is_wanted)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The job was not submitted."));
    return is_wanted;
}

/* The record is saved before the job starts, so that no job runs without one. */
static gboolean prepare(const TlRemoteRun *self, const TlPending *job, GError **error) {
    TlSession *session = self->host->session;
    g_autofree char *raw_folder = g_build_filename(job->job_folder, TL_RAW_FOLDER, NULL);
    g_autofree char *tree = g_build_filename(job->job_folder, TL_PENDING_TREE, NULL);

    if (!tl_pending_save(job, error))
        return FALSE;
    tl_transfer_make_folder(session, raw_folder);
    tl_transfer_copy(session, job->built_folder, tree, self->host->twin->data_folder);
    return tl_transfer_finish(session, NULL, error) &&
           tl_job_files_note_given(job, session, NULL, error) &&
           !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}

static gboolean submit(const TlRemoteRun *self, TlSubmission *submission, TlPending *job,
                       GError **error) {
    TlSession *session = self->host->session;
    g_autofree char *script =
        confirm(self, submission, error) ? tl_submission_dup_script(submission, error) : NULL;
    if (script == NULL || !prepare(self, job, error))
        return FALSE;

    if (*job->host->batch.own_script != '\0') {
        g_autofree char *path = g_build_filename(job->job_folder, TL_SUBMISSION_OWN_SCRIPT, NULL);
        g_autofree char *text = tl_submission_dup_own_script(submission, error);
        if (text == NULL)
            return FALSE;
        tl_transfer_write(session, path, text, 0700);
    }

    g_autoptr(TlCommand) command = tl_submission_new_command(submission);
    tl_pending_set(&job->slurm_id,
                   tl_slurm_submit(session, job->job_folder, command->folder, script, error));
    return *job->slurm_id != '\0';
}

static gboolean start(const TlRemoteRun *self, const TlSubmission *submission, TlPending *job,
                      const TlJobStreams *streams, GError **error) {
    g_autoptr(TlCommand) command = tl_submission_new_command(submission);
    const char *terminal_name =
        self->observer->execute.kind == TL_STREAMS_INHERIT ? g_getenv("TERM") : NULL;
    struct winsize size;

    job->has_terminal = tl_job_streams_get_size(streams, &size);
    if (job->has_terminal && g_environ_getenv(command->environment, "TERM") == NULL)
        tl_command_setenv(command, "TERM",
                          terminal_name != NULL ? terminal_name : "xterm-256color");
    return prepare(self, job, error) &&
           tl_follow_start(self->host->session, job->job_folder, command,
                           job->has_terminal ? &size : NULL, error);
}

/* A job that may have started before the connection went is kept. */
static gboolean launch(const TlRemoteRun *self, const TlRunRequest *request, TlPending *job,
                       const TlJobStreams *streams, GError **error) {
    TlSession *session = self->host->session;
    TlSubmission submission = {request,
                               tl_project_get_name(self->project),
                               tl_project_get_folder(self->project),
                               job->twin_folder,
                               job->job_folder,
                               session->kit,
                               session->environment,
                               .host = job->host};
    g_autoptr(GError) cause = NULL;

    if (tl_pending_is_batch(job) ? submit(self, &submission, job, &cause)
                                 : start(self, &submission, job, streams, &cause)) {
        job->stage = TL_STAGE_STARTED;
        return tl_pending_save(job, error);
    }
    if (tl_conduit_error_is_passing(cause))
        return TRUE;
    if (!tl_job_files_discard(job, session, NULL))
        tl_pending_delete(job, NULL);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean is_awaited(const TlRemoteRun *self, const TlPending *job) {
    return self->options->waiting == TL_WAIT_ALWAYS || job->stage == TL_STAGE_STARTING ||
           (self->options->waiting == TL_WAIT_UNLESS_QUEUED && !tl_pending_is_batch(job));
}

static gboolean attend(const TlRemoteRun *self, TlPending *job, TlJobStreams *streams,
                       TlRemoteResult *result, GError **error) {
    const TlAttendance attendance = {
        job,     self->project,     &self->host->session, &self->host->dialogue,
        streams, self->cancellable, self->options->leave};
    g_autoptr(GError) cause = NULL;

    result->arrival = tl_attend(&attendance, &cause);
    if (result->arrival != NULL) {
        tl_attendance_tell_of_files(streams, result->arrival);
        if (result->arrival->run == NULL)
            g_set_error_literal(&cause, G_IO_ERROR,
                                job->was_stopped ? G_IO_ERROR_CANCELLED : G_IO_ERROR_FAILED,
                                result->arrival->explanation);
    }
    if (cause == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

gboolean tl_remote_run(const TlRemoteRun *self, const TlRunRequest *request, TlRemoteResult *result,
                       GError **error) {
    const TlPlanObserver *observer = self->observer;
    g_auto(TlJobStreams) streams = {0};
    if (!tl_job_streams_open(&streams, &observer->execute, error))
        return FALSE;
    g_autoptr(TlPending) job =
        tl_pending_new(tl_project_get_folder(self->project), self->host->settings, error);
    if (job == NULL)
        return FALSE;

    describe(self, request, job);
    if (!launch(self, request, job, &streams, error))
        return FALSE;
    self->release(self->user_data);

    gboolean is_well = TRUE;
    if (is_awaited(self, job)) {
        g_autoptr(TlCommand) shown = tl_command_new((const char *[]){request->program, NULL}, NULL);
        if (observer->step_started != NULL)
            observer->step_started(&(TlStep){TL_STEP_EXECUTE, shown}, observer->user_data);
        is_well = attend(self, job, &streams, result, error);
    }
    if (result->arrival == NULL)
        result->pending = g_strdup(tl_pending_get_label(job));
    return is_well;
}
