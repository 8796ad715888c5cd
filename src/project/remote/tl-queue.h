/* Looks after a project's pending jobs, and tells what Slurm is doing. It keeps its sessions
 * between calls, and asks Slurm less and less often while nothing changes. Calls block; one thread
 * uses it at a time. */
#pragma once

#include "tl-arrival.h"

typedef enum {
    TL_QUEUE_UNKNOWN, /* its host was not reached */
    TL_QUEUE_WAITING,
    TL_QUEUE_RUNNING,
    TL_QUEUE_ENDED,
} TlQueueState;

/* No string is NULL. */
typedef struct {
    TlHostSettings *host;
    char *id; /* of the pending job; "" for another job of the user's in Slurm */
    char *slurm_id;
    char *name;
    TlQueueState state;
    char *state_label;
    char *detail; /* why it waits, why it failed, or the files that it left */
    char *partition;
    char *elapsed;
    char *time_limit;
    char *nodes;
    char *job_folder;
    gboolean has_files;
    gboolean is_attended; /* by a Run, another window or a command */
} TlQueueEntry;

TlQueueEntry *tl_queue_entry_copy(const TlQueueEntry *self);
void tl_queue_entry_free(TlQueueEntry *self);
const char *tl_queue_entry_get_label(const TlQueueEntry *self);

typedef struct {
    GPtrArray *entries;     /* of TlQueueEntry: the project's, and then the user's others */
    GPtrArray *partitions;  /* of TlPartition; NULL if they are not known */
    GPtrArray *arrivals;    /* of TlArrival */
    GPtrArray *problems;    /* strings */
    gboolean has_live_jobs; /* of the project's, so that looking again is worth while */
    guint pause_seconds;    /* before that */
} TlQueueReport;

void tl_queue_report_free(TlQueueReport *self);

typedef struct TlQueue TlQueue;

/* It connects to nothing yet. */
TlQueue *tl_queue_new(TlProject *project, const TlDialogue *dialogue);
void tl_queue_free(TlQueue *self);

typedef struct {
    const TlHostSettings *host; /* whose partitions and other jobs are wanted, or NULL */
    gboolean collects;          /* fetches the runs of the jobs that have ended */
} TlQueueSurvey;

TlQueueReport *tl_queue_survey(TlQueue *self, const TlQueueSurvey *survey,
                               GCancellable *cancellable);
/* The next survey asks at once, also of a host that refused the login. */
void tl_queue_hurry(TlQueue *self);

/* A job of the project is ended at the next contact if its host cannot be reached now. */
gboolean tl_queue_cancel(TlQueue *self, const TlQueueEntry *entry, GCancellable *cancellable,
                         GError **error);
/* Forgets a job of the project, and deletes its files on the host. If the host cannot be reached,
 * they stay, and `left_behind` gets their folder. */
gboolean tl_queue_discard(TlQueue *self, const TlQueueEntry *entry, char **left_behind,
                          GCancellable *cancellable, GError **error);

/* Passes on the end of a job's output and then all that is added, until it is cancelled. It has a
 * session of its own. */
gboolean tl_queue_follow_output(const TlQueueEntry *entry, const TlDialogue *dialogue,
                                const TlStreams *streams, GCancellable *cancellable,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlQueue, tl_queue_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlQueueReport, tl_queue_report_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlQueueEntry, tl_queue_entry_free)
