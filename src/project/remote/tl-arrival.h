/* The first tier of a fetch: turns a job that has ended into a run in the history. */
#pragma once

#include "tl-examination.h"
#include "tl-job-files.h"

#define TL_ARRIVAL_OUTPUT_FILE "output.txt" /* in the run's folder */

typedef struct {
    char *id;
    char *label;
    char *host;
    char *command;
    TlRun *run; /* NULL if nothing was recorded */
    TlExit exit;
    gboolean was_stopped;
    char *explanation; /* of its ending, or of why there is no run; may be NULL */
    char *output;      /* the end of it */
    TlFetchedFiles files;
} TlArrival;

/* The job is deleted on both sides, unless files are left there. After a failure it can be called
 * again, and goes on where it stopped. */
TlArrival *tl_arrival_collect(TlPending *job, TlProject *project, TlSession *session,
                              const TlExamination *ending, GCancellable *cancellable,
                              GError **error);
TlArrival *tl_arrival_copy_without_run(const TlArrival *self);
void tl_arrival_free(TlArrival *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlArrival, tl_arrival_free)
