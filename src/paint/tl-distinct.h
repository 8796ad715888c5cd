/* Other colours for the values of a trace that could not be told from another of their type. */
#pragma once

#include "tl-trace.h"

/* Maps the ids of those values to a TlPixel. The first of each look keeps it, and the colours
 * that the trace gives come first. */
GHashTable *tl_distinct_new_colours(const TlTrace *trace);
