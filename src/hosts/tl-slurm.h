/* Slurm's commands, run through a session. None needs accounting. */
#pragma once

#include "tl-session.h"

typedef struct {
    char *id;      /* of an array's task, such as 12_3 */
    char *base_id; /* 12 */
    char *state;   /* as Slurm spells it */
    char *reason;
    char *partition;
    char *elapsed;
    char *time_limit;
    char *nodes;
    char *name;
} TlSlurmJob;

typedef struct {
    char *name;
    gboolean is_default;
    gboolean is_up;
    char *time_limit;
    guint n_idle_nodes;
    guint n_nodes;
} TlPartition;

/* Submits `script` from `working_folder`. Its output, and its id, go into the job's folder, so
 * that a lost connection does not lose the job. Returns the id. */
char *tl_slurm_submit(TlSession *session, const char *job_folder, const char *working_folder,
                      const char *script, GError **error);
/* "" if the job of that folder was never submitted. */
char *tl_slurm_recall_id(TlSession *session, const char *job_folder, GError **error);
gboolean tl_slurm_cancel(TlSession *session, const char *id, GError **error);

/* The user's jobs as TlSlurmJob pointers, with those that ended a short while ago. */
GPtrArray *tl_slurm_list_jobs(TlSession *session, GCancellable *cancellable, GError **error);
/* Of TlPartition. */
GPtrArray *tl_slurm_list_partitions(TlSession *session, GCancellable *cancellable, GError **error);
/* The path of a job's output. */
char *tl_slurm_find_output(TlSession *session, const char *id, GCancellable *cancellable,
                           GError **error);

/* These read what squeue and sinfo print for the two lists. */
GPtrArray *tl_slurm_parse_jobs(const char *output);
GPtrArray *tl_slurm_parse_partitions(const char *output);

/* As in "3 of 8 nodes idle, limit 1:00:00, default". */
char *tl_partition_describe(const TlPartition *self);

/* For an array, a task that has not ended if there is one. NULL if Slurm has forgotten the job. */
const TlSlurmJob *tl_slurm_find_job(const GPtrArray *jobs, const char *base_id);
gboolean tl_slurm_job_has_ended(const TlSlurmJob *self);
gboolean tl_slurm_job_is_waiting(const TlSlurmJob *self);
/* "Waiting", "Running", "Timed out" and so on. */
const char *tl_slurm_job_get_state_label(const TlSlurmJob *self);
/* Why it waits, in words and with Slurm's own term; "" if it does not. */
char *tl_slurm_job_dup_reason(const TlSlurmJob *self);

/* What ended a job early, and the next step; NULL if Slurm did not. `job` may be NULL, as the end
 * of the job's output also tells. */
const char *tl_slurm_explain_ending(const TlSlurmJob *job, const char *output);
