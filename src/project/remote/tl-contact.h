/* The queue's contact with one host: its session, what Slurm last said, and when to ask again. */
#pragma once

#include "tl-host-settings.h"

typedef struct {
    TlSession *session; /* NULL while there is none */
    GError *problem;    /* of the last try */
    gint64 retry_time;  /* monotonic; never after a refused login */
    gint64 retry_pause;

    GPtrArray *slurm_jobs; /* NULL when they are due to be asked for */
    GPtrArray *partitions;
    char *slurm_summary; /* tells whether anything has changed */
    gint64 slurm_time;
    gint64 slurm_pause;
    gint64 partitions_time;

    gboolean was_used; /* in this survey */
} TlContact;

TlContact *tl_contact_new(void);
void tl_contact_free(TlContact *self);

/* NULL if it fails, or if it failed too short a while ago; `problem` says why. */
TlSession *tl_contact_connect(TlContact *self, const TlHostSettings *host,
                              const TlDialogue *dialogue, GCancellable *cancellable);
/* Takes the error. Nothing is tried for a while that grows with each failure. */
void tl_contact_fail(TlContact *self, GError *error);

/* These go around each survey. */
void tl_contact_begin(TlContact *self);
void tl_contact_end(TlContact *self);

void tl_contact_hurry(TlContact *self);

/* Makes sure of `slurm_jobs` and `partitions`. */
gboolean tl_contact_ask_slurm(TlContact *self, GCancellable *cancellable, GError **error);
