#include "tl-highlight.h"

#include <math.h>
#include <string.h>

enum {
    WORD = 64,
    PAGE = 64 * WORD /* states */
};

struct TlLaneBits {
    guint8 *is_page_known;
    guint64 words[];
};

typedef struct {
    const guint8 *is_lit;
    const TlState *states;
    guint32 count;
    TlLaneBits *bits;
    gint64 deadline;
    gboolean is_late;
} Finder;

TlHighlight *tl_highlight_new(const TlTrace *trace, GBytes *values) {
    TlHighlight *self = g_new(TlHighlight, 1);

    *self = (TlHighlight){trace, g_bytes_ref(values), g_bytes_get_data(values, NULL),
                          g_new0(TlLaneBits *, trace->facts->n_lanes)};
    return self;
}

void tl_highlight_free(TlHighlight *self) {
    for (guint32 l = 0; l < self->trace->facts->n_lanes; l++)
        g_free(self->lanes[l]);
    g_free(self->lanes);
    g_bytes_unref(self->values);
    g_free(self);
}

static Finder begin_lane(TlHighlight *self, const TlTrack *track, guint32 depth, gint64 deadline) {
    const TlLane *lane = tl_trace_get_lane(self->trace, track, depth);
    TlLaneBits **bits = &self->lanes[track->first_lane + depth];
    const gsize n_words = lane->count / WORD + 1;

    if (*bits == NULL) {
        *bits = g_malloc0(sizeof **bits + n_words * sizeof(guint64) + lane->count / PAGE + 1);
        (*bits)->is_page_known = (guint8 *)((*bits)->words + n_words);
    }
    return (Finder){self->is_lit, tl_trace_get_states(self->trace, lane), lane->count, *bits,
                    deadline};
}

static void learn_page(Finder *self, guint32 page) {
    const guint32 end = MIN((page + 1) * PAGE, self->count);

    for (guint32 first = page * PAGE; first < end; first += WORD) {
        guint64 word = 0;
        for (guint32 i = first; i < MIN(first + WORD, end); i++)
            word |= (guint64)self->is_lit[self->states[i].value] << i % WORD;
        self->bits->words[first / WORD] = word;
    }
    self->bits->is_page_known[page] = TRUE;
}

/* The first lit state from `first` up to `end`, or else `end` or more. */
static guint32 find_lit(Finder *self, guint32 first, guint32 end) {
    for (; first < end; first += WORD - first % WORD) {
        if (!self->bits->is_page_known[first / PAGE]) {
            self->is_late = self->is_late || g_get_monotonic_time() > self->deadline;
            if (self->is_late)
                break;
            learn_page(self, first / PAGE);
        }

        const guint64 word = self->bits->words[first / WORD] >> first % WORD;
        if (word != 0)
            return first + __builtin_ctzll(word);
    }
    return end;
}

static void set_columns(guint32 *found, guint32 left, guint32 right, guint32 value) {
    for (guint32 column = left; column < right; column++)
        found[column] = value;
}

static void find_in_mixes(const TlHighlight *self, const TlSwept *swept, guint32 *found) {
    for (const TlSpan *span = swept->spans; span < swept->spans + swept->n_spans; span++) {
        for (int rank = 0; rank < TL_MIX_SIZE && span->mix.values[rank] != TL_NO_ID; rank++) {
            if (self->is_lit[span->mix.values[rank]]) {
                set_columns(found, span->left, span->right, span->mix.values[rank]);
                break;
            }
        }
    }
}

static void find_by_index(Finder *finder, const TlSwept *swept, guint32 *found) {
    for (const TlSpan *span = swept->spans; span < swept->spans + swept->n_spans; span++) {
        if (found[span->left] != TL_NO_ID)
            continue;

        const guint32 lit = find_lit(finder, span->first, span->end);
        if (lit < span->end)
            set_columns(found, span->left, span->right, finder->states[lit].value);
    }
}

/* The first state from `next` on that reaches `time`. It is mostly near. */
static guint32 skip_to(const TlState *states, guint32 next, guint32 end, double time) {
    guint32 reach = 4;

    while (reach < end - next && states[next + reach].start < time)
        reach *= 2;
    return next + tl_states_find_first(states + next, MIN(reach, end - next), time);
}

static void find_by_time(Finder *finder, TlTimeAxis axis, guint32 *found) {
    const double width = (axis.range.to - axis.range.from) / axis.n_columns;
    const guint32 end = tl_states_find_start(finder->states, finder->count, axis.range.to);
    guint32 next = tl_states_find_first(finder->states, end, axis.range.from);

    for (guint32 column = 0; column < axis.n_columns; next++) {
        next = find_lit(finder, next, end);
        if (next >= end)
            return;

        const TlState *state = &finder->states[next];
        const double from = floor((state->start - axis.range.from) / width);
        const double to = ceil((state->end - axis.range.from) / width);
        const guint32 left = (guint32)CLAMP(from, 0, axis.n_columns - 1);

        column = (guint32)CLAMP(to, left + 1, axis.n_columns);
        set_columns(found, left, column, state->value);
        while (column < axis.n_columns && found[column] != TL_NO_ID)
            column++;
        next = skip_to(finder->states, next + 1, end, axis.range.from + column * width) - 1;
    }
}

gboolean tl_highlight_find(TlHighlight *self, const TlSwept *swept, gint64 deadline,
                           guint32 *found) {
    gboolean is_late = FALSE;

    memset(found, 0xff, swept->axis.n_columns * sizeof *found);
    find_in_mixes(self, swept, found);
    if (swept->depth != TL_INNERMOST) {
        Finder finder = begin_lane(self, swept->track, swept->depth, deadline);
        find_by_index(&finder, swept, found);
        return !finder.is_late;
    }
    for (guint32 depth = 0; depth < swept->track->n_lanes && !is_late; depth++) {
        Finder finder = begin_lane(self, swept->track, depth, deadline);
        find_by_time(&finder, swept->axis, found);
        is_late = finder.is_late;
    }
    return !is_late;
}
