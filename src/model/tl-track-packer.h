/* Turns drafts into lanes and their summaries. Each thread has a packer of its own. */
#pragma once

#include "tl-track-draft.h"
#include "tl-variable.h"

typedef struct {
    TlStore *store;
    TlStore *spills;
    const char *folder;
    TlTimeRange extent;
    guint32 n_values;
    guint32 most_paths;   /* in a track, before it becomes flat */
    gsize allowance;      /* of memory, for each thread */
    TlTraceValue *values; /* to be counted */
    GCancellable *cancellable;
} TlPacking;

typedef struct TlTrackPacker TlTrackPacker;

TlTrackPacker *tl_track_packer_new(const TlPacking *packing);
/* Also writes what it still holds, and adds its counts to the values. */
void tl_track_packer_free(TlTrackPacker *self);

/* Fills in the rest of `track` and its `lanes`, and the `bounds` of a variable. What is still open
 * closes at `end`. FALSE if it was cancelled, or if the draft could not be read back. */
gboolean tl_track_packer_pack(TlTrackPacker *self, const TlTrackDraft *draft, double end,
                              TlTrack *track, TlLane *lanes, TlBounds *bounds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTrackPacker, tl_track_packer_free)
