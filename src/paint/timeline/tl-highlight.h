/* Some values that are to stand out, and the pixel columns in which they occur at all. */
#pragma once

#include "tl-sweep.h"

typedef struct TlLaneBits TlLaneBits;

typedef struct {
    const TlTrace *trace;
    GBytes *values;
    const guint8 *is_lit; /* by value */
    TlLaneBits **lanes;   /* a bit for each state, made as they are needed */
} TlHighlight;

/* `values` has a byte for each value of the trace. */
TlHighlight *tl_highlight_new(const TlTrace *trace, GBytes *values);
void tl_highlight_free(TlHighlight *self);

/* What a lane was swept into. */
typedef struct {
    const TlTrack *track;
    guint32 depth; /* or TL_INNERMOST, where a state counts at any depth */
    TlTimeAxis axis;
    const TlSpan *spans;
    guint32 n_spans;
} TlSwept;

/* Sets `found`, for each column, to a lit value that occurs in it, or TL_NO_ID. It returns FALSE
 * if `deadline` came first, and gets further the next time. Threads may work on different lanes. */
gboolean tl_highlight_find(TlHighlight *self, const TlSwept *swept, gint64 deadline,
                           guint32 *found);
