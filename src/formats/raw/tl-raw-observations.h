/* What the recorder saw of one thread, on the profile's call paths. */
#pragma once

#include "tl-raw-stacks.h"

typedef enum {
    TL_SEEN_WORKING,
    TL_SEEN_RECORDING,
    TL_SEEN_WAITING_OUTSIDE,
    TL_SEEN_WAITING_FOR_LOCK,
    TL_SEEN_WAITING_FOR_PEER,
} TlSeen;

typedef struct {
    TlSeen seen;
    TlCell cell;
    guint32 account; /* the recorder's node whose clock was running */
    guint64 end;     /* nanoseconds since the Unix epoch */
    guint64 duration;
    double idle_share; /* of a wait; see tl-raw-idle.h */
} TlObservation;

typedef struct {
    const TlRawProcess *process;
    const TlRawThreadData *data;
    gboolean is_leader;   /* the main thread of a process that started no other */
    TlNodeId *nodes;      /* the profile's node for each of the recorder's */
    GArray *observations; /* TlObservation */
} TlObservedThread;

/* Appends one TlObservedThread for each thread of the process. */
void tl_observe_process(const TlRawProcess *process, TlRun *run, TlDebugInfo *debug_info,
                        TlProfileBuilder *builder, GArray *threads);

void tl_observed_thread_clear(TlObservedThread *self);

static inline gboolean tl_observation_is_wait(const TlObservation *self) {
    return self->seen >= TL_SEEN_WAITING_OUTSIDE;
}
