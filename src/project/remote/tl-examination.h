/* Finds out whether a pending job has ended, and how. */
#pragma once

#include "tl-follow.h"
#include "tl-pending.h"
#include "tl-slurm.h"

typedef struct {
    gboolean has_ended;
    TlExit exit;
    const TlSlurmJob *in_slurm; /* belongs to the list of jobs; NULL if it is not there */
    gboolean has_status;        /* the job itself said how it ended */
} TlExamination;

/* It also stops a job that is to stop. `followed` is from a tl_follow() of the job just before.
 * `slurm_jobs` is Slurm's last list, or NULL; it is replaced only if it cannot settle the matter.
 */
gboolean tl_examine(TlPending *job, TlSession *session, const TlFollowing *followed,
                    GPtrArray **slurm_jobs, TlExamination *examination, GCancellable *cancellable,
                    GError **error);

/* What ended the job other than the program itself; NULL if nothing did. `output` is its end. */
const char *tl_examination_explain(const TlExamination *self, const TlPending *job,
                                   const char *output);
