#include "tl-trace-tally.h"

#include <math.h>

/* The stored form is the times, and then a row of sums for each. */

enum {
    STATES_PER_SUM = 4 /* keeps checkpoints smaller than the states between them */
};

static void add_states(TlSlice lane, TlTimeRange range, TlKeySum *sums) {
    const TlState *end = lane.states + lane.end;
    const TlState *state = lane.states + tl_states_find_first(lane.states, lane.end, range.from);

    for (; state < end && state->start < range.to; state++) {
        sums[state->key].time += MIN(state->end, range.to) - MAX(state->start, range.from);
        sums[state->key].calls += state->start >= range.from;
    }
}

void tl_checkpoints_make(TlTrack *track, const TlSlice *lanes, const GArray *times,
                         TlScratch *scratch, TlShelf *shelf) {
    const guint32 stride =
        1 + (guint64)track->n_keys * STATES_PER_SUM / TL_STATES_BETWEEN_CHECKPOINTS;
    const guint32 count = times->len / stride;
    const gsize row_size = track->n_keys * sizeof(TlKeySum);
    const gsize size = count * (sizeof(double) + row_size);

    if (count == 0)
        return;

    double *stored = tl_scratch_get(scratch, size);
    TlKeySum *row = (TlKeySum *)(stored + count);
    memset(row, 0, row_size);
    for (guint32 c = 0; c < count; c++, row += track->n_keys) {
        stored[c] = g_array_index(times, double, (c + 1) * stride - 1);
        if (c > 0)
            memcpy(row, row - track->n_keys, row_size);
        for (guint32 l = 0; l < track->n_lanes; l++)
            add_states(lanes[l], (TlTimeRange){c > 0 ? stored[c - 1] : -INFINITY, stored[c]}, row);
    }
    track->checkpoints = tl_shelf_put(shelf, stored, size);
    track->n_checkpoints = count;
}

static void add_track(const TlTrace *trace, const TlTrack *track, TlTimeRange range,
                      TlKeySum *sums) {
    for (guint32 depth = 0; depth < track->n_lanes && range.from < range.to; depth++) {
        const TlLane *lane = tl_trace_get_lane(trace, track, depth);
        add_states((TlSlice){tl_trace_get_states(trace, lane), 0, lane->count}, range, sums);
    }
}

static guint32 count_up_to(const double *times, guint32 count, double time) {
    guint32 low = 0;

    for (guint32 high = count; low < high;) {
        const guint32 middle = low + (high - low) / 2;
        if (times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void tl_track_tally(const TlTrace *trace, const TlTrack *track, TlTimeRange range, TlKeySum *sums) {
    const guint32 count = track->n_checkpoints;
    const double *times = count > 0 ? tl_store_get(trace->store, track->checkpoints) : NULL;
    const guint32 first = count_up_to(times, count, range.from);
    const guint32 end = count_up_to(times, count, range.to);

    if (times == NULL || end <= first) {
        memset(sums, 0, track->n_keys * sizeof *sums);
        add_track(trace, track, range, sums);
        return;
    }

    const TlKeySum *rows = (const TlKeySum *)(times + count);
    const TlKeySum *early = rows + (gsize)first * track->n_keys;
    memcpy(sums, rows + (gsize)(end - 1) * track->n_keys, track->n_keys * sizeof *sums);
    if (range.from > -INFINITY) {
        for (guint32 k = 0; k < track->n_keys; k++)
            sums[k] = (TlKeySum){sums[k].time - early[k].time, sums[k].calls - early[k].calls};
        add_track(trace, track, (TlTimeRange){range.from, times[first]}, sums);
    }
    add_track(trace, track, (TlTimeRange){times[end - 1], range.to}, sums);
}
