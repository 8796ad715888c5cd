/* The summaries that let a frame cost time in proportion to its pixels.
 *
 * Level e cuts time into buckets of length 2^e. It holds the exact mix of each bucket that is
 * crowded; elsewhere the states themselves are few enough to go through. */
#pragma once

#include "tl-mix.h"

enum {
    TL_MOST_LEVELS = 52
};

typedef struct {
    double start;
    guint32 first; /* the states that reach into it, in the first lane that was summed up */
    guint32 end;
    TlMix mix;
} TlBucket;

/* Only the first `n_levels` are stored. A TlStorePlace of 0 stands for no levels. */
typedef struct {
    gint32 top; /* the exponent of the first and coarsest level */
    guint32 n_levels;
    struct {
        TlStorePlace buckets;
        guint64 count;
    } levels[TL_MOST_LEVELS];
} TlLevels;

typedef struct TlLevelMaker TlLevelMaker;

TlLevelMaker *tl_level_maker_new(TlTimeRange extent, guint32 n_values);
void tl_level_maker_free(TlLevelMaker *self);

/* Of one lane; or, with `keys`, of the innermost states of several. */
TlStorePlace tl_level_maker_make(TlLevelMaker *self, const TlSlice *lanes, guint32 n_lanes,
                                 const TlStateKey *keys, TlShelf *shelf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlLevelMaker, tl_level_maker_free)
