/* The flame graph: callers above their callees, each as wide as its inclusive cost. */
#pragma once

#include "tl-chart.h"
#include "tl-matches.h"

/* Does the slow part of the work, and may be called on a worker thread. `search` may be NULL. */
TlChart *tl_flame_new(TlCosts *costs, const char *search);

/* NULL without a search. */
const TlMatches *tl_flame_get_matches(const TlChart *chart);

/* Widens the frame on a call path to the whole width. Its callers stay above it, as a way back.
 * TL_ROOT_NODE shows everything. */
void tl_flame_zoom(TlChart *chart, TlNodeId path);
const TlBranch *tl_flame_get_zoom(const TlChart *chart);

/* Zooms just enough for the focus to be seen. */
void tl_flame_zoom_to_focus(TlChart *chart);
