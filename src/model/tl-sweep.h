/* What each pixel column of a lane holds, in time that follows the number of columns.
 *
 * Each span's mix is exact for the span's own stretch of time. That is the stretch of its columns,
 * except among crowded states, where it is moved by less than one column. */
#pragma once

#include "tl-mix.h"

/* As a depth: the innermost state at each moment. */
#define TL_INNERMOST G_MAXUINT32

typedef struct {
    TlTimeRange range;
    guint32 n_columns;
} TlTimeAxis;

/* Neighbouring columns that hold the same. Columns with nothing in them have no span. */
typedef struct {
    guint32 left;
    guint32 right; /* after the last */
    guint32 first; /* the states that reach into it; for TL_INNERMOST, those of depth 0 */
    guint32 end;
    TlTimeRange range;
    TlMix mix;
} TlSpan;

/* Working memory, for one thread. */
typedef struct TlSweep TlSweep;

TlSweep *tl_sweep_new(const TlTrace *trace);
void tl_sweep_free(TlSweep *self);

/* For a track of states or events. `spans` has room for one a column. Returns their number. */
guint32 tl_sweep_track(TlSweep *self, const TlTrack *track, guint32 depth, TlTimeAxis axis,
                       TlSpan *spans);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSweep, tl_sweep_free)
