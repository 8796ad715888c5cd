/* The output. A lane is a buffer with a lock, so that threads format their events side by side.
 *
 * The main lane takes all that other lines refer to: definitions, types, values and containers.
 * Those reach the file before any other lane does. Locks are taken in the order: other lanes,
 * the main lane, the file.
 */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "tautline-paje.h"
#include "tl-table.h"

enum {
    TLP_CACHE_LINE = 64,
    TLP_N_LANES = 16,
    /* A lane is written out once it holds this much... */
    TLP_LANE_FULL = 128 * 1024,
    /* ...so that two more lines of this length always fit. */
    TLP_MAX_LINE = TLPAJE_MAX_TEXT + 8192
};

typedef struct {
    _Alignas(TLP_CACHE_LINE) pthread_mutex_t lock;
    char *start;
    char *end;
    TlpTable definitions; /* the main lane has them all, and another those that it has used */
} TlpLane;

typedef struct {
    TlpLane lanes[TLP_N_LANES];
    int fd;
    double origin;    /* of times; set under every lock */
    atomic_int error; /* the errno of the first write that failed */
    pthread_t opener;
    pthread_mutex_t file_lock;
    atomic_bool has_unwritten_declarations;
} TlpLanes;

bool tlp_lanes_init(TlpLanes *lanes, int fd);
void tlp_lanes_clear(TlpLanes *lanes);

static inline TlpLane *tlp_main_lane(TlpLanes *lanes) {
    return &lanes->lanes[0];
}

/* The main lane for the thread that opened the file, so that its calls stay in order. */
TlpLane *tlp_home_lane(TlpLanes *lanes);

void tlp_lanes_lock_all(TlpLanes *lanes);
void tlp_lanes_unlock_all(TlpLanes *lanes);

TlpajeStatus tlp_lanes_status(const TlpLanes *lanes);

/* The rest need the lane's lock. This one also needs the main lane's. */
void tlp_lane_flush_with_main(TlpLanes *lanes, TlpLane *lane);
void tlp_lane_flush(TlpLanes *lanes, TlpLane *lane);

/* Keeps what was written from the lane's end up to `end`. */
static inline TlpajeStatus tlp_lane_commit(TlpLanes *lanes, TlpLane *lane, char *end) {
    lane->end = end;
    if (end - lane->start >= TLP_LANE_FULL)
        tlp_lane_flush(lanes, lane);
    return atomic_load_explicit(&lanes->error, memory_order_relaxed) == 0 ? TLPAJE_OK
                                                                          : tlp_lanes_status(lanes);
}

/* Commits to the main lane what other lanes may refer to. */
TlpajeStatus tlp_lanes_declare(TlpLanes *lanes, char *end);
