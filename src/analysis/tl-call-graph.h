/* The calls that the source shows, joined with those that a run measured. */
#pragma once

#include "tl-graph-source.h"

/* It goes through the whole profile: call it on a worker. A root that the code does not have is
 * dropped from the source's query. */
TlGraphSource *tl_call_graph_new(const TlGraphQuery *query);
