/* The least and greatest value of a variable in each pixel column. */
#pragma once

#include "tl-sweep.h"
#include "tl-variable.h"

/* Neighbouring columns with the same bounds. Those without a value have none. */
typedef struct {
    guint32 left;
    guint32 right;
    TlBounds bounds;
} TlStretch;

/* `stretches` has room for one a column. Returns their number. */
guint32 tl_course_follow(const TlTrace *trace, const TlTrack *track, TlTimeAxis axis,
                         TlStretch *stretches);

/* Until when the last step is in force. */
double tl_course_get_end(const TlTrace *trace, const TlTrack *track);

/* What a plot of a type reaches from and to: all its values in any container, and zero. */
TlBounds tl_course_get_scale(const TlTraceType *type);
