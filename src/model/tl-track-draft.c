#include "tl-track-draft.h"

enum {
    SMALL_TAIL = 128,
    FEW_LANES = 4
};

void tl_track_draft_clear(TlTrackDraft *self) {
    g_clear_pointer(&self->tail, g_free);
    g_clear_pointer(&self->counts, g_free);
    g_clear_pointer(&self->spills, g_array_unref);
}

static void add_lane(TlTrackDraft *self) {
    if (self->n_lanes % FEW_LANES == 0 && (self->n_lanes & (self->n_lanes - 1)) == 0)
        self->counts = g_renew(guint32, self->counts, MAX(2 * self->n_lanes, FEW_LANES));
    self->counts[self->n_lanes++] = 0;
}

static TlChangeOutcome count_change(TlTrackDraft *self, TlChangeKind kind) {
    if (kind == TL_CHANGE_POP && self->depth == 0)
        return TL_CHANGE_NOTHING_TO_POP;
    if (kind == TL_CHANGE_POP || kind == TL_CHANGE_RESET) {
        self->depth = kind == TL_CHANGE_POP ? self->depth - 1 : 0;
        self->is_nested = TRUE;
        return TL_CHANGE_MADE;
    }

    if (kind == TL_CHANGE_PUSH && self->kind == TL_KIND_STATE)
        self->is_nested = TRUE;
    else
        self->depth = 0;
    if (self->count == TL_TRACE_MOST_IN_TRACK)
        return TL_CHANGE_TOO_MANY;
    if (self->depth == self->n_lanes) {
        if (self->depth == TL_TRACE_DEEPEST_STATE)
            return TL_CHANGE_TOO_DEEP;
        add_lane(self);
    }
    self->counts[self->depth++]++;
    return self->count++ == 0 && kind == TL_CHANGE_ADD ? TL_CHANGE_FROM_ZERO : TL_CHANGE_MADE;
}

static inline void append(TlTrackDraft *self, const TlChange *change) {
    const TlDraftChange entry = {change->time, change->value << TL_CHANGE_KIND_BITS | change->kind,
                                 change->notes};

    if (self->kind == TL_KIND_VARIABLE) {
        memcpy(&self->tail[self->n_tail], &(TlDraftStep){entry, change->number},
               sizeof(TlDraftStep));
        self->n_tail += 2;
    } else {
        self->tail[self->n_tail++] = entry;
    }
    /* There are too many tails for the processor to follow by itself. */
    __builtin_prefetch(self->tail + MIN(self->n_tail + 4, self->capacity), 1);
    self->has_notes |= change->notes != 0;
}

G_GNUC_NO_INLINE static TlChangeOutcome make_any_change(TlTrackDraft *self,
                                                        const TlChange *change) {
    const TlChangeOutcome outcome = count_change(self, change->kind);

    if (outcome > TL_CHANGE_FROM_ZERO)
        return outcome;
    if (self->n_tail == self->capacity) {
        self->capacity = self->capacity < SMALL_TAIL ? MAX(4 * self->capacity, 2)
                                                     : (self->capacity + self->capacity / 2) & ~1U;
        self->tail = g_renew(TlDraftChange, self->tail, self->capacity);
    }
    append(self, change);
    self->earliest = MIN(self->earliest, change->time);
    if (change->time < self->latest) {
        self->is_unordered = TRUE;
        return TL_CHANGE_OUT_OF_ORDER;
    }
    self->latest = change->time;
    return outcome;
}

/* Pushes and pops come in no order that could be predicted, so they share one path. */
TlChangeOutcome tl_track_draft_change(TlTrackDraft *self, const TlChange *change) {
    const guint32 pushes = change->kind == TL_CHANGE_PUSH;
    const guint32 lane = self->depth + pushes - 1;

    if (change->kind > TL_CHANGE_POP || !self->is_nested || lane >= self->n_lanes ||
        self->n_tail == self->capacity || self->count == TL_TRACE_MOST_IN_TRACK ||
        change->time < self->latest)
        return make_any_change(self, change);
    self->counts[lane] += pushes;
    self->count += pushes;
    self->depth = lane + pushes;
    self->latest = change->time;
    append(self, change);
    return TL_CHANGE_MADE;
}

void tl_track_draft_spill(TlTrackDraft *self, TlShelf *shelf) {
    const TlSpill spill = {
        self->n_tail > 0 ? tl_shelf_put(shelf, self->tail, self->n_tail * sizeof *self->tail) : 0,
        self->n_tail};

    /* A track that stays busy keeps its memory, and any other gives it back. */
    if (self->n_tail < self->capacity / 2) {
        g_clear_pointer(&self->tail, g_free);
        self->capacity = 0;
    }
    if (self->n_tail == 0)
        return;
    if (self->spills == NULL)
        self->spills = g_array_new(FALSE, FALSE, sizeof spill);
    g_array_append_val(self->spills, spill);
    self->n_tail = 0;
}
