/* The course of a variable, at any zoom. */
#pragma once

#include "tl-trace.h"

typedef struct {
    double least;
    double greatest;
} TlBounds;

/* The step in force at `time`, or TL_NO_ID before the first. */
guint32 tl_variable_find_step(const TlTrace *trace, const TlTrack *track, double time);

/* Over the steps from `first` up to `end`, in time that does not follow their number. */
TlBounds tl_variable_get_bounds(const TlTrace *trace, const TlTrack *track, guint32 first,
                                guint32 end);

/* When a step stops being in force. */
double tl_variable_get_step_end(const TlTrace *trace, const TlTrack *track, guint32 step);

/* Stores the summaries that tl_variable_get_bounds() needs, and gives the bounds of all steps. */
TlStorePlace tl_variable_summarise(const TlVariableStep *steps, guint32 count, TlShelf *shelf,
                                   TlBounds *bounds);
