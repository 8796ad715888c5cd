#include "tl-digest.h"

#include "tl-rare.h"

#include <string.h>

/* What a state of no length weighs, so that it shows where there is nothing else. */
#define TICK_WEIGHT 0.02F

static guint32 find_common_divisor(guint32 a, guint32 b) {
    return b == 0 ? a : find_common_divisor(b, a % b);
}

static gboolean is_shown(const TlLegend *legend, const TlTree *tree, guint32 top,
                         const TlTrack *track) {
    const TlContainer *containers = legend->trace->containers;

    if (legend->types[track->type].is_hidden)
        return FALSE;
    for (guint32 id = track->container; id != top; id = containers[id].parent)
        if (legend->types[containers[id].type].is_hidden)
            return FALSE;
    /* A pinned container stays in view even if the filter keeps nothing of it. */
    return tree == NULL || tree->nodes[track->container].is_wanted ||
           !tree->nodes[top].holds_a_match;
}

static void choose_subject(TlDigest *self, const GArray *shown) {
    guint64 most_steps = 0;

    self->kind = TL_KIND_EVENT;
    for (guint i = 0; i < shown->len && self->kind != TL_KIND_STATE; i++) {
        const TlTrack *track = &self->trace->tracks[g_array_index(shown, guint32, i)];
        const TlKind kind = tl_trace_get_kind(self->trace, track);

        if (kind == TL_KIND_EVENT)
            continue;
        self->kind = kind;
        if (track->count > most_steps) {
            most_steps = track->count;
            self->type = track->type;
        }
    }
}

static gboolean takes(const TlDigest *self, const TlTrack *track) {
    if (self->kind == TL_KIND_VARIABLE)
        return track->type == self->type;
    return tl_trace_get_kind(self->trace, track) == self->kind;
}

TlDigest *tl_digest_new(const TlLegend *legend, const TlTree *tree, guint32 container) {
    const guint32 first = legend->trace->containers[container].first_track;
    const guint32 end = first + legend->trace->containers[container].n_tracks_within;
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(guint32));
    TlDigest *self = g_new0(TlDigest, 1);

    self->trace = legend->trace;
    self->tracks = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 t = first; t < end; t++)
        if (is_shown(legend, tree, container, &self->trace->tracks[t]))
            g_array_append_val(shown, t);
    choose_subject(self, shown);
    for (guint i = 0; i < shown->len; i++)
        if (takes(self, &self->trace->tracks[g_array_index(shown, guint32, i)]))
            g_array_append_val(self->tracks, g_array_index(shown, guint32, i));

    /* Steps of the golden ratio spread best. */
    self->stride = (guint32)(self->tracks->len * 0.618) + 1;
    while (find_common_divisor(self->stride, self->tracks->len) > 1)
        self->stride++;
    return self;
}

void tl_digest_free(TlDigest *self) {
    g_array_unref(self->tracks);
    g_free(self->cells);
    g_free(self->sums);
    g_free(self);
}

/* A newcomer gets the lightest place once the weight turned away has outgrown it. So a value that
 * dominates is never kept out. */
static inline void add_weight(TlDigestCell *cell, guint32 value, float weight) {
    int lightest = 0;

    for (int i = 0; i < TL_DIGEST_SIZE; i++) {
        if (cell->values[i] == value || cell->weights[i] == 0) {
            cell->values[i] = value;
            cell->weights[i] += weight;
            return;
        }
        lightest = cell->weights[i] < cell->weights[lightest] ? i : lightest;
    }
    cell->refused += weight;
    if (cell->refused >= cell->weights[lightest]) {
        cell->values[lightest] = value;
        cell->weights[lightest] = weight;
        cell->refused = 0;
    }
}

static void add_span(TlDigest *self, const TlSpan *span, float rare) {
    const TlMix *mix = &span->mix;
    const float tick = self->kind == TL_KIND_EVENT ? 1 : TICK_WEIGHT;
    const float cover = mix->cover > 0 ? (float)mix->cover / TL_MIX_WHOLE : tick;

    for (TlDigestCell *cell = self->cells + span->left; cell < self->cells + span->right; cell++) {
        cell->total += cover;
        for (int rank = 0; rank < TL_MIX_SIZE && mix->shares[rank] > 0; rank++)
            add_weight(cell, mix->values[rank], cover / TL_MIX_WHOLE * (float)mix->shares[rank]);
        if (mix->longest >= rare && mix->longest > cell->rare_length) {
            cell->rare_value = mix->longest_value;
            cell->rare_length = mix->longest;
        }
    }
}

static void add_states(TlDigest *self, const TlTrack *track, const TlColumnMemory *scratch) {
    const guint32 n_spans =
        tl_sweep_track(scratch->sweep, track, TL_INNERMOST, self->axis, scratch->spans);
    const float rare = tl_rare_find_threshold(scratch->spans, n_spans);

    for (guint32 i = 0; i < n_spans; i++)
        add_span(self, &scratch->spans[i], rare);
}

static void add_variable(TlDigest *self, const TlTrack *track, TlStretch *stretches) {
    const guint32 count = tl_course_follow(self->trace, track, self->axis, stretches);

    for (const TlStretch *stretch = stretches; stretch < stretches + count; stretch++) {
        self->left = MIN(self->left, stretch->left);
        self->right = MAX(self->right, stretch->right);
        for (guint32 column = stretch->left; column < stretch->right; column++) {
            self->sums[column].least += stretch->bounds.least;
            self->sums[column].greatest += stretch->bounds.greatest;
        }
    }
}

static void restart(TlDigest *self, TlTimeAxis axis) {
    self->axis = axis;
    self->n_added = 0;
    self->left = axis.n_columns;
    self->right = 0;
    if (self->kind == TL_KIND_VARIABLE) {
        self->sums = g_renew(TlBounds, self->sums, axis.n_columns);
        memset(self->sums, 0, axis.n_columns * sizeof *self->sums);
    } else {
        self->cells = g_renew(TlDigestCell, self->cells, axis.n_columns);
        memset(self->cells, 0, axis.n_columns * sizeof *self->cells);
    }
}

gboolean tl_digest_refine(TlDigest *self, TlTimeAxis axis, const TlColumnMemory *scratch,
                          gint64 deadline) {
    if (axis.n_columns != self->axis.n_columns || axis.range.from != self->axis.range.from ||
        axis.range.to != self->axis.range.to)
        restart(self, axis);

    while (self->n_added < self->tracks->len) {
        const guint64 place = (guint64)self->n_added++ * self->stride % self->tracks->len;
        const TlTrack *track = &self->trace->tracks[g_array_index(self->tracks, guint32, place)];

        if (self->kind == TL_KIND_VARIABLE)
            add_variable(self, track, scratch->stretches);
        else
            add_states(self, track, scratch);
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    return self->n_added == self->tracks->len;
}
