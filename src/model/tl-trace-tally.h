/* How long and how often the states of one track ran, in any range of time.
 *
 * States are told apart by key: their call path or, in a flat track, their value and their
 * parent's. Checkpoints hold the sums so far, so that only the states at a range's ends are
 * visited. */
#pragma once

#include "tl-mix.h"
#include "tl-scratch.h"

struct TlStateKey {
    guint32 value;
    guint32 parent_value; /* TL_NO_ID at depth 0 */
    guint32 cell;         /* among the track's cells in the profile */
    guint32 parent_cell;
    guint32 is_recursive; /* a state of the same value lies around it; known in flat tracks */
};

typedef struct {
    double time; /* with that of its children */
    double calls;
} TlKeySum;

/* Fills in one sum for each key. A state counts as a call where it starts. */
void tl_track_tally(const TlTrace *trace, const TlTrack *track, TlTimeRange range, TlKeySum *sums);

enum {
    TL_STATES_BETWEEN_CHECKPOINTS = 512 /* at the least */
};

/* Stores checkpoints at some of `times`, which lie that far apart, and notes them in `track`. */
void tl_checkpoints_make(TlTrack *track, const TlSlice *lanes, const GArray *times,
                         TlScratch *scratch, TlShelf *shelf);
