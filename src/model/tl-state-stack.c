#include "tl-state-stack.h"

#include <math.h>

/* Marks the entries of `key_ids` that give a value its cell. */
#define CELL_ENTRY 2

enum {
    USUAL_VALUES = 100,
    USUAL_KEYS = 8000
};

void tl_state_stack_init(TlStateStack *self, const TlTrackDraft *draft, TlState *states,
                         TlNotePair *notes, guint32 most_keys, guint32 *open_counts) {
    *self = (TlStateStack){
        .lanes = g_new(TlSlice, draft->n_lanes),
        .states = states,
        .notes = notes,
        .keys = g_array_new(FALSE, FALSE, sizeof(TlStateKey)),
        .checkpoint_times = g_array_new(FALSE, FALSE, sizeof(double)),
        .is_flat = open_counts != NULL,
        .has_events = draft->kind == TL_KIND_EVENT,
        .most_keys = open_counts != NULL ? G_MAXUINT32 : most_keys,
        .now = -INFINITY,
        .until_checkpoint = TL_STATES_BETWEEN_CHECKPOINTS,
        .next = g_new(TlState *, draft->n_lanes),
        .key_ids = tl_id_table_new_sized(
            MIN(draft->count, draft->n_lanes > 1 ? USUAL_KEYS : USUAL_VALUES)),
        .open_counts = open_counts,
    };
    for (guint32 depth = 0; depth < draft->n_lanes; states += draft->counts[depth++]) {
        self->lanes[depth] = (TlSlice){states, 0, draft->counts[depth]};
        self->next[depth] = states;
    }
}

void tl_state_stack_clear(TlStateStack *self) {
    g_clear_pointer(&self->lanes, g_free);
    g_clear_pointer(&self->keys, g_array_unref);
    g_clear_pointer(&self->checkpoint_times, g_array_unref);
    g_clear_pointer(&self->next, g_free);
    g_clear_pointer(&self->key_ids, tl_id_table_free);
}

static void add_key(TlStateStack *self, const TlState *parent, guint32 value,
                    gboolean is_recursive) {
    TlStateKey key = {value, TL_NO_ID, self->n_cells, TL_NO_ID, is_recursive};

    if (parent != NULL) {
        key.parent_value = parent->value;
        key.parent_cell = g_array_index(self->keys, TlStateKey, parent->key).cell;
    }
    if (self->is_flat)
        key.cell = tl_id_table_intern(self->key_ids, value, 0, CELL_ENTRY, self->n_cells);
    self->n_cells += key.cell == self->n_cells;
    g_array_append_val(self->keys, key);
}

static guint32 find_key(TlStateStack *self, const TlState *parent, guint32 value) {
    const gboolean is_recursive = self->is_flat && self->open_counts[value]++ > 0;
    guint32 above = TL_NO_ID;

    if (parent != NULL)
        above = self->is_flat ? parent->value : parent->key;

    const guint32 key =
        tl_id_table_intern(self->key_ids, value, above, is_recursive, self->keys->len);
    if (key == self->keys->len)
        add_key(self, parent, value, is_recursive);
    return key;
}

static inline void place_state(TlStateStack *self, const TlDraftChange *change, guint32 key) {
    TlState *state = self->next[self->depth]++;

    *state = (TlState){self->now, self->now, tl_draft_change_get_value(change), key, FALSE};
    if (self->notes != NULL)
        self->notes[state - self->states] = (TlNotePair){change->notes, 0};
}

static void push(TlStateStack *self, const TlDraftChange *change) {
    const TlState *parent = self->depth > 0 ? self->next[self->depth - 1] - 1 : NULL;

    place_state(self, change, find_key(self, parent, tl_draft_change_get_value(change)));
    self->depth++;
    self->has_just_popped = FALSE;
    if (--self->until_checkpoint == 0) {
        g_array_append_val(self->checkpoint_times, self->now);
        self->until_checkpoint = TL_STATES_BETWEEN_CHECKPOINTS;
    }
}

static inline void pop(TlStateStack *self, TlNotes notes) {
    TlState *state = self->next[--self->depth] - 1;

    state->end = self->now;
    state->has_children = self->has_just_popped;
    self->has_just_popped = TRUE;
    if (notes != 0)
        self->notes[state - self->states].closing = notes;
    if (self->is_flat)
        self->open_counts[state->value]--;
}

gboolean tl_state_stack_play(TlStateStack *self, const TlDraftChange *changes, gsize count) {
    for (const TlDraftChange *change = changes; change < changes + count; change++) {
        const TlChangeKind kind = tl_draft_change_get_kind(change);

        self->now = MAX(self->now, change->time);
        if (self->has_events) {
            place_state(self, change, 0);
        } else if (kind == TL_CHANGE_POP) {
            pop(self, change->notes);
        } else {
            while (kind != TL_CHANGE_PUSH && self->depth > 0)
                pop(self, kind == TL_CHANGE_RESET ? change->notes : 0);
            if (kind != TL_CHANGE_RESET)
                push(self, change);
            if (self->keys->len > self->most_keys)
                return FALSE;
        }
    }
    return TRUE;
}

void tl_state_stack_close_all(TlStateStack *self, double time) {
    self->now = MAX(self->now, time);
    while (self->depth > 0)
        pop(self, 0);
}
