/* The run of a Run on a host that the project names. It becomes a pending job, with its own copy of
 * the build, so that neither a lost connection nor the next build can touch it. */
#pragma once

#include "tl-arrival.h"
#include "tl-remote-host.h"
#include "tl-submission.h"

typedef enum {
    TL_WAIT_ALWAYS,
    TL_WAIT_UNLESS_QUEUED,
    TL_WAIT_NEVER,
} TlWaiting;

/* What a window or a command wants of a job on such a host. All of it may be zero. */
typedef struct {
    TlDialogue dialogue;
    /* Called on the job's thread before a job goes to Slurm, with the dialogue's data. It may
     * change the submission's batch options, and returns whether to go ahead. */
    gboolean (*confirm)(TlSubmission *submission, GCancellable *cancellable, gpointer user_data);
    TlWaiting waiting;
    GCancellable *leave; /* stops waiting, and lets the job go on */
} TlRemoteOptions;

typedef struct {
    TlProject *project;
    TlRemoteHost *host; /* it has just built */
    const TlRemoteOptions *options;
    const TlPlanObserver *observer;
    GCancellable *cancellable;
    /* Called once the job has its copy, so that the project may be built again. */
    void (*release)(gpointer user_data);
    gpointer user_data;
} TlRemoteRun;

typedef struct {
    TlArrival *arrival; /* NULL unless it was waited for to its end */
    char *pending;      /* the label of a job that goes on, or NULL */
} TlRemoteResult;

/* Declining the submission is G_IO_ERROR_CANCELLED. A job that gives no run is an error too. */
gboolean tl_remote_run(const TlRemoteRun *self, const TlRunRequest *request, TlRemoteResult *result,
                       GError **error);
void tl_remote_result_clear(TlRemoteResult *self);
