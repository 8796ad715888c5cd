#include "tl-travel.h"

#include <math.h>

enum {
    MOST_STEPS = 200,
    PAUSE = 700 * G_TIME_SPAN_MILLISECOND /* after which a move is a new step of the history */
};

#define HALF_LIFE 0.025 /* seconds, in which the way to the goal halves */

TlTravel *tl_travel_new(TlTimeline *timeline) {
    TlTravel *self = g_new(TlTravel, 1);

    *self = (TlTravel){timeline, timeline->range, g_array_new(FALSE, FALSE, sizeof(TlTimeRange)),
                       g_array_new(FALSE, FALSE, sizeof(TlTimeRange))};
    return self;
}

void tl_travel_free(TlTravel *self) {
    g_array_unref(self->back);
    g_array_unref(self->forward);
    g_free(self);
}

void tl_travel_go(TlTravel *self, TlTimeRange range, TlMove move) {
    const gint64 now = g_get_monotonic_time();

    range = tl_timeline_limit(self->timeline, range);
    if (range.from == self->goal.from && range.to == self->goal.to)
        return;
    if (move == TL_MOVE_JUMP || now - self->last_step > PAUSE) {
        if (self->back->len == MOST_STEPS)
            g_array_remove_index(self->back, 0);
        g_array_append_val(self->back, self->goal);
    }
    g_array_set_size(self->forward, 0);
    self->last_step = move == TL_MOVE_JUMP ? 0 : now;
    self->goal = range;
    if (move == TL_MOVE_FOLLOW)
        self->timeline->range = range;
}

void tl_travel_zoom(TlTravel *self, double factor, double anchor, TlMove move) {
    const double length = self->goal.to - self->goal.from;
    const double wanted =
        MAX(length * factor, tl_timeline_get_shortest(self->timeline, self->goal));
    const double from = self->goal.from + anchor * (length - wanted);

    tl_travel_go(self, (TlTimeRange){from, from + wanted}, move);
}

void tl_travel_pan(TlTravel *self, double share, TlMove move) {
    const double way = share * (self->goal.to - self->goal.from);
    tl_travel_go(self, (TlTimeRange){self->goal.from + way, self->goal.to + way}, move);
}

static void retrace(TlTravel *self, GArray *ahead, GArray *behind) {
    if (ahead->len == 0)
        return;
    g_array_append_val(behind, self->goal);
    self->goal = g_array_index(ahead, TlTimeRange, ahead->len - 1);
    self->last_step = 0;
    g_array_set_size(ahead, ahead->len - 1);
}

void tl_travel_go_back(TlTravel *self) {
    retrace(self, self->back, self->forward);
}

void tl_travel_go_forward(TlTravel *self) {
    retrace(self, self->forward, self->back);
}

/* The length changes by ratios, so that a zoom of a millionfold is as quick as any other. */
gboolean tl_travel_advance(TlTravel *self, double seconds) {
    const TlTimeRange now = self->timeline->range;
    const double length = now.to - now.from;
    const double wanted = self->goal.to - self->goal.from;
    const double rest = exp2(-seconds / HALF_LIFE);
    const double next = wanted * pow(length / wanted, rest);
    const double left =
        fabs(length - wanted) > wanted / 100 ? (next - wanted) / (length - wanted) : rest;
    const TlTimeRange off = {(now.from - self->goal.from) * left, (now.to - self->goal.to) * left};
    const gboolean is_there = MAX(fabs(off.from), fabs(off.to)) <= wanted / 500;

    self->timeline->range =
        is_there ? self->goal : (TlTimeRange){self->goal.from + off.from, self->goal.to + off.to};
    return !is_there;
}
