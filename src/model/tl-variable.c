#include "tl-variable.h"

#include <math.h>

/* Each level holds the bounds of whole groups of the one below. They are stored finest first. */
enum {
    GROUP = 16
};

#define NO_BOUNDS ((TlBounds){INFINITY, -INFINITY})

static TlBounds widen(TlBounds a, TlBounds b) {
    return (TlBounds){MIN(a.least, b.least), MAX(a.greatest, b.greatest)};
}

/* Of `level`, or of the steps themselves if that is NULL. */
static TlBounds scan(const TlVariableStep *steps, const TlBounds *level, guint32 first,
                     guint32 end) {
    TlBounds bounds = NO_BOUNDS;

    for (guint32 i = first; i < end; i++)
        bounds =
            widen(bounds, level != NULL ? level[i] : (TlBounds){steps[i].value, steps[i].value});
    return bounds;
}

TlStorePlace tl_variable_summarise(const TlVariableStep *steps, guint32 count, TlShelf *shelf,
                                   TlBounds *bounds) {
    g_autofree TlBounds *levels = g_new(TlBounds, count / (GROUP - 1) + 1);
    const TlBounds *below = NULL;
    TlBounds *next = levels;

    *bounds = scan(steps, NULL, 0, count);
    for (count /= GROUP; count > 0; count /= GROUP) {
        for (guint32 i = 0; i < count; i++)
            next[i] = scan(steps, below, i * GROUP, (i + 1) * GROUP);
        below = next;
        next += count;
    }
    return next > levels ? tl_shelf_put(shelf, levels, (next - levels) * sizeof *levels) : 0;
}

TlBounds tl_variable_get_bounds(const TlTrace *trace, const TlTrack *track, guint32 first,
                                guint32 end) {
    const TlLane *lane = tl_trace_get_lane(trace, track, 0);
    const TlVariableStep *steps = tl_trace_get_steps(trace, lane);
    const TlBounds *level = NULL;
    TlBounds bounds = NO_BOUNDS;

    for (guint32 count = lane->count; first + 2 * GROUP <= end; count /= GROUP) {
        const guint32 first_group = (first + GROUP - 1) / GROUP;
        bounds = widen(bounds, scan(steps, level, first, first_group * GROUP));
        bounds = widen(bounds, scan(steps, level, end / GROUP * GROUP, end));
        first = first_group;
        end /= GROUP;
        level = level != NULL ? level + count : tl_store_get(trace->store, lane->levels);
    }
    return widen(bounds, scan(steps, level, first, end));
}

guint32 tl_variable_find_step(const TlTrace *trace, const TlTrack *track, double time) {
    const TlLane *lane = tl_trace_get_lane(trace, track, 0);
    const TlVariableStep *steps = tl_trace_get_steps(trace, lane);
    guint32 low = 0;

    for (guint32 count = lane->count; count > 1; count -= count / 2)
        low += steps[low + count / 2].time <= time ? count / 2 : 0;
    return steps[low].time <= time ? low : TL_NO_ID;
}

double tl_variable_get_step_end(const TlTrace *trace, const TlTrack *track, guint32 step) {
    const TlLane *lane = tl_trace_get_lane(trace, track, 0);

    if (step + 1 < lane->count)
        return tl_trace_get_steps(trace, lane)[step + 1].time;
    return trace->containers[track->container].end;
}
