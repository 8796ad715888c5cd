/* Other colours for the values of a trace that could not be told from another of their type. */
#pragma once

#include "tl-trace.h"

/* Maps the ids of those values to a TlPixel. The first of each colour keeps it, and so does one
 * that only resembles another because the trace says so. */
GHashTable *tl_distinct_new_colours(const TlTrace *trace);
