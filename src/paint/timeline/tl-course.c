#include "tl-course.h"

#include <math.h>

/* The first step from `low` on that comes at `time` or later. It is mostly near. */
static guint32 skip_steps(const TlVariableStep *steps, guint32 low, guint32 count, double time) {
    for (guint32 stride = 1; low < count && steps[low].time < time;) {
        const gboolean can_leap = stride < count - low && steps[low + stride].time < time;
        low += can_leap ? stride : 1;
        stride = can_leap ? stride * 2 : MAX(stride / 4, 1);
    }
    return low;
}

double tl_course_get_end(const TlTrace *trace, const TlTrack *track) {
    /* A trace may be a single moment, such as a description of a platform. */
    if (trace->facts->extent.from == trace->facts->extent.to)
        return INFINITY;
    return trace->containers[track->container].end;
}

guint32 tl_course_follow(const TlTrace *trace, const TlTrack *track, TlTimeAxis axis,
                         TlStretch *stretches) {
    const TlLane *lane = tl_trace_get_lane(trace, track, 0);
    const TlVariableStep *steps = tl_trace_get_steps(trace, lane);
    const double width = (axis.range.to - axis.range.from) / axis.n_columns;
    const double last = floor((tl_course_get_end(trace, track) - axis.range.from) / width) + 1;
    const guint32 n_columns = (guint32)CLAMP(last, 0, axis.n_columns);
    guint32 next = tl_variable_find_step(trace, track, axis.range.from) + 1;
    guint32 count = 0;

    for (guint32 column = 0; column < n_columns;) {
        const guint32 first = next > 0 ? next - 1 : 0;
        guint32 right = column + 1;

        next = skip_steps(steps, next, lane->count, axis.range.from + right * width);
        if (next <= first + 1) {
            const double change =
                next < lane->count ? floor((steps[next].time - axis.range.from) / width) : INFINITY;
            right = (guint32)CLAMP(change, right, n_columns);
        }
        if (next > 0)
            stretches[count++] =
                (TlStretch){column, right, tl_variable_get_bounds(trace, track, first, next)};
        column = right;
    }
    return count;
}

TlBounds tl_course_get_scale(const TlTraceType *type) {
    const TlBounds scale = {CLAMP(type->least, -G_MAXDOUBLE / 2, 0),
                            CLAMP(type->greatest, 0, G_MAXDOUBLE / 2)};
    return scale.least < scale.greatest ? scale : (TlBounds){0, 1};
}
