/* Profiles of a trace's states. Each track of states is a location, and each name a function. */
#pragma once

#include "tl-profile.h"
#include "tl-trace.h"

#define TL_METRIC_TIME "time"

typedef struct {
    const TlTrace *trace;
    TlFunctionId *function_of_value; /* TL_NO_ID unless some state has that value */
    guint32 *track_of_location;
    guint32 n_locations;
} TlTraceMap;

TlProfile *tl_trace_profile_new(const TlTraceMap *map);

/* It has the nodes and cells of `whole`. */
TlProfile *tl_trace_profile_new_for_range(const TlTraceMap *map, TlProfile *whole,
                                          TlTimeRange range);
