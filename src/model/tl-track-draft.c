#include "tl-track-draft.h"

void tl_track_draft_clear(TlTrackDraft *self) {
    g_clear_pointer(&self->tail, g_free);
    g_clear_pointer(&self->counts, g_free);
    g_clear_pointer(&self->spills, g_array_unref);
}

static void add_lane(TlTrackDraft *self) {
    if ((self->n_lanes & (self->n_lanes - 1)) == 0)
        self->counts = g_renew(guint32, self->counts, MAX(2 * self->n_lanes, 1));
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
    if (G_UNLIKELY(self->count == TL_TRACE_MOST_IN_TRACK))
        return TL_CHANGE_TOO_MANY;
    if (G_UNLIKELY(self->depth == self->n_lanes)) {
        if (self->depth == TL_TRACE_DEEPEST_STATE)
            return TL_CHANGE_TOO_DEEP;
        add_lane(self);
    }
    self->counts[self->depth++]++;
    return self->count++ == 0 && kind == TL_CHANGE_ADD ? TL_CHANGE_FROM_ZERO : TL_CHANGE_MADE;
}

TlChangeOutcome tl_track_draft_change(TlTrackDraft *self, const TlChange *change, gsize *held) {
    const TlChangeOutcome outcome = count_change(self, change->kind);
    const TlDraftChange entry = {change->time, change->kind, change->value, change->notes};

    if (outcome > TL_CHANGE_FROM_ZERO)
        return outcome;
    if (G_UNLIKELY(self->n_tail == self->capacity)) {
        const guint32 more = (self->capacity / 2 + 2) & ~1U;
        self->capacity += more;
        self->tail = g_renew(TlDraftChange, self->tail, self->capacity);
    }

    if (self->kind == TL_KIND_VARIABLE) {
        memcpy(&self->tail[self->n_tail], &(TlDraftStep){entry, change->number},
               sizeof(TlDraftStep));
        self->n_tail += 2;
        *held += sizeof(TlDraftStep);
    } else {
        self->tail[self->n_tail++] = entry;
        *held += sizeof entry;
    }
    self->has_notes |= change->notes != 0;

    if (G_UNLIKELY(change->time < self->latest)) {
        self->is_unordered = TRUE;
        return TL_CHANGE_OUT_OF_ORDER;
    }
    self->latest = change->time;
    return outcome;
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
