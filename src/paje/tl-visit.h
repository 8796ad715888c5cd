/* One call's hold on a container: the lock of its lane, and the track of one type. */
#pragma once

#include "tl-containers.h"

/* A container moves to a thread's own lane after this many calls in a row from it. Moving costs a
 * write, so a container that threads share stays where it is. */
#define TLP_CALLS_BEFORE_MOVE 256

typedef struct {
    TlpajeContainer *container;
    TlpLane *lane;
    TlpTrack *track;
} TlpVisit;

TlpajeStatus tlp_add_tracks(TlpajeContainer *container, size_t slot);
void tlp_move_to_home_lane(TlpajeContainer *container);
__attribute__((cold)) TlpajeStatus tlp_fail_time_order(const TlpajeContainer *container,
                                                       const TlpajeType *type, double time);

static inline TlpLane *tlp_lock_lane_of(TlpajeContainer *container) {
    for (;;) {
        TlpLane *lane = container->lane;
        pthread_mutex_lock(&lane->lock);
        if (lane == container->lane)
            return lane;
        pthread_mutex_unlock(&lane->lock);
    }
}

/* After success, the caller must leave. */
static inline TlpajeStatus tlp_visit(TlpVisit *visit, TlpajeContainer *container,
                                     const TlpajeType *type, TlpKind type_kind) {
    const TlpajeStatus place = tlp_check_place(container, type, type_kind);
    if (place != TLPAJE_OK)
        return place;

    TlpLane *lane = tlp_lock_lane_of(container);
    /* A destroyed container has no tracks. */
    if (type->slot >= container->n_tracks) {
        const TlpajeStatus status = tlp_add_tracks(container, type->slot);
        if (status != TLPAJE_OK) {
            pthread_mutex_unlock(&lane->lock);
            return status;
        }
    }
    *visit = (TlpVisit){container, lane, &container->tracks[type->slot]};
    return TLPAJE_OK;
}

static inline void tlp_leave(const TlpVisit *visit) {
    TlpajeContainer *container = visit->container;
    const pthread_t caller = pthread_self();

    if (!pthread_equal(caller, container->caller)) {
        container->caller = caller;
        container->calls_in_a_row = 0;
    } else if (++container->calls_in_a_row == TLP_CALLS_BEFORE_MOVE) {
        tlp_move_to_home_lane(container);
    }
    pthread_mutex_unlock(&visit->lane->lock);
}
