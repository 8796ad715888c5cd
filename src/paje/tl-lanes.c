#include "tl-lanes.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "tl-error.h"

enum {
    LANE_SIZE = TLP_LANE_FULL + 2 * TLP_MAX_LINE
};

bool tlp_lanes_init(TlpLanes *lanes, int fd) {
    /* Only the pages that get used take memory. */
    char *buffers = malloc((size_t)TLP_N_LANES * LANE_SIZE);
    if (buffers == NULL)
        return false;

    *lanes = (TlpLanes){.fd = fd, .opener = pthread_self()};
    pthread_mutex_init(&lanes->file_lock, NULL);
    for (size_t i = 0; i < TLP_N_LANES; i++) {
        TlpLane *lane = &lanes->lanes[i];
        pthread_mutex_init(&lane->lock, NULL);
        lane->start = lane->end = buffers + i * LANE_SIZE;
    }
    return true;
}

void tlp_lanes_clear(TlpLanes *lanes) {
    for (size_t i = 0; i < TLP_N_LANES; i++) {
        pthread_mutex_destroy(&lanes->lanes[i].lock);
        tlp_table_clear(&lanes->lanes[i].definitions);
    }
    pthread_mutex_destroy(&lanes->file_lock);
    free(lanes->lanes[0].start);
}

TlpLane *tlp_home_lane(TlpLanes *lanes) {
    static atomic_uint n_threads;
    static _Thread_local unsigned home;

    if (pthread_equal(pthread_self(), lanes->opener))
        return tlp_main_lane(lanes);
    if (home == 0)
        home = 1 + atomic_fetch_add(&n_threads, 1) % (TLP_N_LANES - 1);
    return &lanes->lanes[home];
}

void tlp_lanes_lock_all(TlpLanes *lanes) {
    for (size_t i = TLP_N_LANES; i-- > 0;)
        pthread_mutex_lock(&lanes->lanes[i].lock);
}

void tlp_lanes_unlock_all(TlpLanes *lanes) {
    for (size_t i = 0; i < TLP_N_LANES; i++)
        pthread_mutex_unlock(&lanes->lanes[i].lock);
}

TlpajeStatus tlp_lanes_status(const TlpLanes *lanes) {
    const int error = atomic_load(&lanes->error);

    if (error == 0)
        return TLPAJE_OK;
    errno = error;
    return TLP_FAIL(TLPAJE_ERROR_IO, "Cannot write the trace: %m");
}

/* Returns an errno, or 0. */
static int write_all(int fd, const char *start, const char *end) {
    while (start < end) {
        const ssize_t written = write(fd, start, (size_t)(end - start));
        if (written > 0)
            start += written;
        else if (written == 0)
            return EIO;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

static void drain(TlpLanes *lanes, TlpLane *lane) {
    int cancel_state;

    if (lane->end == lane->start)
        return;
    /* A thread that was cancelled in write() would keep its locks. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&lanes->file_lock);
    /* After a failure nothing is written, so that the file has no hole. */
    if (atomic_load(&lanes->error) == 0) {
        const int error = write_all(lanes->fd, lane->start, lane->end);
        if (error != 0)
            atomic_store(&lanes->error, error);
    }
    pthread_mutex_unlock(&lanes->file_lock);
    pthread_setcancelstate(cancel_state, NULL);

    lane->end = lane->start;
    if (lane == tlp_main_lane(lanes))
        atomic_store(&lanes->has_unwritten_declarations, false);
}

void tlp_lane_flush_with_main(TlpLanes *lanes, TlpLane *lane) {
    drain(lanes, tlp_main_lane(lanes));
    drain(lanes, lane);
}

void tlp_lane_flush(TlpLanes *lanes, TlpLane *lane) {
    TlpLane *main_lane = tlp_main_lane(lanes);

    if (lane != main_lane && atomic_load(&lanes->has_unwritten_declarations)) {
        pthread_mutex_lock(&main_lane->lock);
        drain(lanes, main_lane);
        pthread_mutex_unlock(&main_lane->lock);
    }
    drain(lanes, lane);
}

TlpajeStatus tlp_lanes_declare(TlpLanes *lanes, char *end) {
    atomic_store(&lanes->has_unwritten_declarations, true);
    return tlp_lane_commit(lanes, tlp_main_lane(lanes), end);
}
