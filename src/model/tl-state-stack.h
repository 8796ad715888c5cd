/* Plays the changes of one track of states or events, and lays the result out by depth. */
#pragma once

#include "tl-trace-tally.h"
#include "tl-track-draft.h"

typedef struct {
    TlSlice *lanes;
    TlState *states;   /* the lanes, one after the other */
    TlNotePair *notes; /* likewise, or NULL */
    GArray *keys;
    guint32 n_cells;
    GArray *checkpoint_times;

    gboolean is_flat;
    gboolean has_events;
    guint32 most_keys;
    guint32 depth;
    gboolean has_just_popped;
    double now;
    guint64 until_checkpoint;
    TlState **next; /* by depth: where the next state goes. The one before it may be open */
    TlIdTable *key_ids;
    guint32 *open_counts; /* by value, for a flat track */
} TlStateStack;

/* Without `open_counts`, keys are call paths, of which there may be `most_keys`. Otherwise it holds
 * a zero for each value, and does so again in the end. */
void tl_state_stack_init(TlStateStack *self, const TlTrackDraft *draft, TlState *states,
                         TlNotePair *notes, guint32 most_keys, guint32 *open_counts);
void tl_state_stack_clear(TlStateStack *self);

/* FALSE if there are too many call paths. */
gboolean tl_state_stack_play(TlStateStack *self, const TlDraftChange *changes, gsize count);

void tl_state_stack_close_all(TlStateStack *self, double time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlStateStack, tl_state_stack_clear)
