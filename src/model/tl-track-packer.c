#include "tl-track-packer.h"

#include "tl-levels.h"
#include "tl-state-stack.h"

enum {
    CHANGES_AT_ONCE = 8192,
    N_SCRATCHES = 4
};

struct TlTrackPacker {
    const TlPacking *packing;
    TlShelf shelf;
    TlLevelMaker *level_maker;
    TlScratch records;
    TlScratch notes;
    TlScratch sorted;
    TlScratch checkpoints;
    guint32 *open_counts;
    guint64 *value_counts;
    gboolean has_failed;
    TlDraftChange buffer[CHANGES_AT_ONCE];
};

/* Returns FALSE to stop. */
typedef gboolean (*Player)(gpointer data, const TlDraftChange *changes, gsize count);

TlTrackPacker *tl_track_packer_new(const TlPacking *packing) {
    TlTrackPacker *self = g_new0(TlTrackPacker, 1);
    const TlScratch scratch = {packing->folder, packing->allowance / N_SCRATCHES};

    self->packing = packing;
    tl_shelf_init(&self->shelf, packing->store);
    self->level_maker = tl_level_maker_new(packing->extent, packing->n_values);
    self->records = self->notes = self->sorted = self->checkpoints = scratch;
    self->open_counts = g_new0(guint32, packing->n_values + 1);
    self->value_counts = g_new0(guint64, packing->n_values + 1);
    return self;
}

void tl_track_packer_free(TlTrackPacker *self) {
    for (guint32 v = 0; v < self->packing->n_values; v++)
        if (self->value_counts[v] > 0)
            __atomic_add_fetch(&self->packing->values[v].count, self->value_counts[v],
                               __ATOMIC_RELAXED);
    g_free(self->value_counts);
    tl_shelf_clear(&self->shelf);
    tl_level_maker_free(self->level_maker);
    tl_scratch_clear(&self->records);
    tl_scratch_clear(&self->notes);
    tl_scratch_clear(&self->sorted);
    tl_scratch_clear(&self->checkpoints);
    g_free(self->open_counts);
    g_free(self);
}

static gboolean play_as_read(TlTrackPacker *self, const TlTrackDraft *draft, Player play,
                             gpointer data) {
    for (guint s = 0; draft->spills != NULL && s < draft->spills->len; s++) {
        const TlSpill *spill = &g_array_index(draft->spills, TlSpill, s);

        for (guint64 done = 0; done < spill->count; done += CHANGES_AT_ONCE) {
            const gsize count = MIN(spill->count - done, CHANGES_AT_ONCE);
            self->has_failed = g_cancellable_is_cancelled(self->packing->cancellable) ||
                               !tl_store_copy_out(self->packing->spills,
                                                  spill->place + done * sizeof *self->buffer,
                                                  self->buffer, count * sizeof *self->buffer);
            if (self->has_failed || !play(data, self->buffer, count))
                return FALSE;
        }
    }
    return draft->n_tail == 0 || play(data, draft->tail, draft->n_tail);
}

static gboolean copy_changes(gpointer data, const TlDraftChange *changes, gsize count) {
    TlDraftChange **next = data;

    *next = mempcpy(*next, changes, count * sizeof *changes);
    return TRUE;
}

static int by_time(gconstpointer a, gconstpointer b, gpointer unused) {
    const double first = ((const TlDraftChange *)a)->time;
    const double second = ((const TlDraftChange *)b)->time;
    return (first > second) - (first < second);
}

static gboolean play_in_order(TlTrackPacker *self, const TlTrackDraft *draft, Player play,
                              gpointer data) {
    /* Sorting would part pushes from their pops. */
    if (!draft->is_unordered || draft->is_nested)
        return play_as_read(self, draft, play, data);

    const gsize size =
        draft->kind == TL_KIND_VARIABLE ? sizeof(TlDraftStep) : sizeof(TlDraftChange);
    TlDraftChange *all = tl_scratch_get(&self->sorted, draft->count * size);
    TlDraftChange *end = all;
    if (!play_as_read(self, draft, copy_changes, &end))
        return FALSE;
    g_qsort_with_data(all, (int)draft->count, size, by_time, NULL);
    return play(data, all, end - all);
}

static TlNotePair *get_room_for_notes(TlTrackPacker *self, const TlTrackDraft *draft) {
    return draft->has_notes ? tl_scratch_get(&self->notes, draft->count * sizeof(TlNotePair))
                            : NULL;
}

static TlLane store_lane(TlTrackPacker *self, gconstpointer records, gsize record_size,
                         const TlNotePair *notes, guint32 count) {
    return (TlLane){
        .records = tl_shelf_put(&self->shelf, records, count * record_size),
        .notes = notes != NULL ? tl_shelf_put(&self->shelf, notes, count * sizeof *notes) : 0,
        .count = count,
        .has_notes = notes != NULL,
    };
}

typedef struct {
    TlVariableStep *steps;
    TlNotePair *notes;
    guint32 count;
} Course;

static gboolean play_steps(gpointer data, const TlDraftChange *changes, gsize count) {
    Course *course = data;

    for (gsize i = 0; i < count; i += 2) {
        TlDraftStep step;
        const TlVariableStep *last = course->count > 0 ? &course->steps[course->count - 1] : NULL;

        memcpy(&step, &changes[i], sizeof step);
        if (last != NULL && tl_draft_change_get_kind(&step.change) == TL_CHANGE_ADD)
            step.number += last->value;
        course->count -= last != NULL && last->time == step.change.time;
        if (course->notes != NULL)
            course->notes[course->count] = (TlNotePair){step.change.notes, 0};
        course->steps[course->count++] = (TlVariableStep){step.change.time, step.number};
    }
    return TRUE;
}

static gboolean pack_variable(TlTrackPacker *self, const TlTrackDraft *draft, TlTrack *track,
                              TlLane *lane, TlBounds *bounds) {
    Course course = {tl_scratch_get(&self->records, draft->count * sizeof(TlVariableStep)),
                     get_room_for_notes(self, draft), 0};

    if (!play_in_order(self, draft, play_steps, &course))
        return FALSE;
    *lane = store_lane(self, course.steps, sizeof *course.steps, course.notes, course.count);
    lane->levels = tl_variable_summarise(course.steps, course.count, &self->shelf, bounds);
    track->count = course.count;
    return TRUE;
}

static gboolean play_states(gpointer data, const TlDraftChange *changes, gsize count) {
    return tl_state_stack_play(data, changes, count);
}

static void store_states(TlTrackPacker *self, const TlStateStack *stack, TlTrack *track,
                         TlLane *lanes) {
    const TlStateKey *keys = (const TlStateKey *)stack->keys->data;

    for (guint32 depth = 0; depth < track->n_lanes; depth++) {
        const TlSlice *slice = &stack->lanes[depth];
        const TlNotePair *notes =
            stack->notes != NULL ? stack->notes + (slice->states - stack->states) : NULL;

        lanes[depth] = store_lane(self, slice->states, sizeof(TlState), notes, slice->end);
        lanes[depth].levels = tl_level_maker_make(self->level_maker, slice, 1, NULL, &self->shelf);
    }
    if (stack->has_events)
        return;

    track->is_flat = stack->is_flat;
    track->n_cells = stack->n_cells;
    track->n_keys = stack->keys->len;
    track->keys = tl_shelf_put(&self->shelf, keys, track->n_keys * sizeof *keys);
    if (track->n_lanes > 1)
        track->innermost_levels = tl_level_maker_make(self->level_maker, stack->lanes,
                                                      track->n_lanes, keys, &self->shelf);
    tl_checkpoints_make(track, stack->lanes, stack->checkpoint_times, &self->checkpoints,
                        &self->shelf);
}

static gboolean pack_states(TlTrackPacker *self, const TlTrackDraft *draft, gboolean is_flat,
                            double end, TlTrack *track, TlLane *lanes) {
    g_auto(TlStateStack) stack = {0};
    /* With a single depth, paths are no more than the values. */
    const guint32 most_paths = draft->n_lanes > 1 ? self->packing->most_paths : G_MAXUINT32;

    tl_state_stack_init(
        &stack, draft, tl_scratch_get(&self->records, draft->count * sizeof(TlState)),
        get_room_for_notes(self, draft), most_paths, is_flat ? self->open_counts : NULL);
    if (!play_in_order(self, draft, play_states, &stack))
        return FALSE;
    tl_state_stack_close_all(&stack, end);
    store_states(self, &stack, track, lanes);
    for (guint32 i = 0; i < draft->count; i++)
        self->value_counts[stack.states[i].value]++;
    track->count = draft->count;
    return TRUE;
}

gboolean tl_track_packer_pack(TlTrackPacker *self, const TlTrackDraft *draft, double end,
                              TlTrack *track, TlLane *lanes, TlBounds *bounds) {
    if (draft->kind == TL_KIND_VARIABLE)
        return pack_variable(self, draft, track, lanes, bounds);
    return pack_states(self, draft, FALSE, end, track, lanes) ||
           (!self->has_failed && pack_states(self, draft, TRUE, end, track, lanes));
}
