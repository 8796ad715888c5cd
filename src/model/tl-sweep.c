#include "tl-sweep.h"

#include "tl-levels.h"

#include <math.h>

struct TlSweep {
    const TlTrace *trace;
    TlMixer mixer;
    TlSlice *slices; /* `first` moves along with the columns */

    guint32 n_lanes;
    const TlStateKey *keys;
    TlTimeAxis axis;
    double step;
    double columns_per_time;
    TlSpan *next_span;
};

TlSweep *tl_sweep_new(const TlTrace *trace) {
    TlSweep *self = g_new0(TlSweep, 1);

    self->trace = trace;
    self->slices = g_new(TlSlice, trace->facts->deepest + 1);
    tl_mixer_init(&self->mixer, trace->facts->n_values);
    return self;
}

void tl_sweep_free(TlSweep *self) {
    tl_mixer_clear(&self->mixer);
    g_free(self->slices);
    g_free(self);
}

static double time_of(const TlSweep *self, guint32 column) {
    return self->axis.range.from + column * self->step;
}

/* The column that holds `time`, or the nearest of `least` and `most`. */
static guint32 column_of(const TlSweep *self, double time, guint32 least, guint32 most) {
    const double exact = (time - self->axis.range.from) * self->columns_per_time;
    guint32 column = (guint32)CLAMP(exact, least, most);

    while (column > least && time_of(self, column) > time)
        column--;
    return column;
}

static guint32 nearest_edge(const TlSweep *self, double time) {
    const double exact = (time - self->axis.range.from) * self->columns_per_time + 0.5;
    return (guint32)CLAMP(exact, 0, self->axis.n_columns);
}

static gboolean lies_before(const TlState *state, double time) {
    return state->end <= time && state->start < time;
}

/* But for the first time the way is mostly short, so it looks in steps that double. */
static void seek(TlSlice *slice, double time) {
    guint32 step = slice->first > 0 ? 1 : slice->end;

    while (slice->first < slice->end && lies_before(&slice->states[slice->first], time)) {
        const guint32 count = MIN(step, slice->end - slice->first);
        if (lies_before(&slice->states[slice->first + count - 1], time))
            slice->first += count;
        else
            slice->first += tl_states_find_first(slice->states + slice->first, count, time);
        step = MAX(step, step * 2);
    }
}

/* Mixes one column, and returns when the next state starts or ends after the column's start. */
static double mix_column(TlSweep *self, TlSpan *span) {
    double change = INFINITY;

    for (guint32 l = 0; l < self->n_lanes; l++) {
        TlSlice *slice = &self->slices[l];
        seek(slice, span->range.from);

        const guint32 end = tl_mixer_add_states(&self->mixer, *slice, span->range, self->keys);
        if (l == 0) {
            span->first = slice->first;
            span->end = end;
        }
        if (slice->first == slice->end)
            break;

        const TlState *first = &slice->states[slice->first];
        change = MIN(change, first->start > span->range.from ? first->start : first->end);
        if (end == slice->first)
            break;
        slice->first = end - 1;
    }
    span->mix = tl_mixer_finish(&self->mixer, span->range.to - span->range.from, NULL);
    return change;
}

/* Goes through the states themselves. The first and last column are cut or stretched to `gap`. */
static void sweep_gap(TlSweep *self, guint32 first, guint32 end, TlTimeRange gap) {
    for (guint32 column = first; column < end;) {
        TlSpan *span = self->next_span;
        span->left = column;
        span->range.from = column > first ? time_of(self, column) : gap.from;
        span->range.to = column + 1 < end ? time_of(self, column + 1) : gap.to;
        if (span->range.from >= span->range.to) {
            column++;
            continue;
        }

        const double change = mix_column(self, span);
        column++;
        if (change > span->range.to && column < end) {
            column = change > gap.to ? end : column_of(self, change, column, end - 1);
            span->range.to = column < end ? time_of(self, column) : gap.to;
        }
        span->right = column;
        self->next_span += span->mix.values[0] != TL_NO_ID;
    }
}

typedef struct {
    const TlBucket *next;
    const TlBucket *end;
    double length;
} Buckets;

/* Those of the level whose buckets are from one to two columns long. */
static Buckets find_buckets(const TlSweep *self, TlStorePlace place) {
    const TlLevels *levels = place != 0 ? tl_store_get(self->trace->store, place) : NULL;
    int exponent;
    const double fraction = frexp(self->step, &exponent);

    exponent -= fraction == 0.5;
    if (levels == NULL || levels->top - exponent >= (gint32)levels->n_levels ||
        levels->n_levels == 0)
        return (Buckets){0};

    const guint32 level = MAX(levels->top - exponent, 0);
    const TlBucket *all = tl_store_get(self->trace->store, levels->levels[level].buckets);
    Buckets buckets = {all, all + levels->levels[level].count, ldexp(1, levels->top - (int)level)};
    for (const TlBucket *high = buckets.end; buckets.next < high;) {
        const TlBucket *middle = buckets.next + (high - buckets.next) / 2;
        if (middle->start + buckets.length <= self->axis.range.from)
            buckets.next = middle + 1;
        else
            high = middle;
    }
    return buckets;
}

static TlStorePlace begin(TlSweep *self, const TlTrack *track, guint32 depth) {
    const gboolean is_merged = depth == TL_INNERMOST && track->n_lanes > 1;
    const TlLane *lanes = tl_trace_get_lane(self->trace, track, depth == TL_INNERMOST ? 0 : depth);

    self->n_lanes = is_merged ? track->n_lanes : 1;
    self->keys = is_merged ? tl_store_get(self->trace->store, track->keys) : NULL;
    for (guint32 l = 0; l < self->n_lanes; l++)
        self->slices[l] = (TlSlice){tl_trace_get_states(self->trace, &lanes[l]), 0, lanes[l].count};
    return is_merged ? track->innermost_levels : lanes->levels;
}

guint32 tl_sweep_track(TlSweep *self, const TlTrack *track, guint32 depth, TlTimeAxis axis,
                       TlSpan *spans) {
    if (axis.n_columns == 0 || !(axis.range.from < axis.range.to))
        return 0;

    self->axis = axis;
    self->step = (axis.range.to - axis.range.from) / axis.n_columns;
    self->columns_per_time = 1 / self->step;
    self->next_span = spans;

    Buckets buckets = find_buckets(self, begin(self, track, depth));
    guint32 column = 0;
    double time = axis.range.from;
    for (; buckets.next != buckets.end && buckets.next->start < axis.range.to; buckets.next++) {
        const TlBucket *bucket = buckets.next;
        const TlTimeRange range = {bucket->start, bucket->start + buckets.length};
        const guint32 left =
            range.from > time ? MAX(nearest_edge(self, range.from), column) : column;

        if (left > column)
            sweep_gap(self, column, left, (TlTimeRange){time, range.from});
        column = MAX(nearest_edge(self, range.to), left);
        time = range.to;
        if (column > left)
            *self->next_span++ =
                (TlSpan){left, column, bucket->first, bucket->end, range, bucket->mix};
        self->slices[0].first = MAX(self->slices[0].first, bucket->end - 1);
    }
    sweep_gap(self, column, axis.n_columns, (TlTimeRange){time, axis.range.to});
    return self->next_span - spans;
}
