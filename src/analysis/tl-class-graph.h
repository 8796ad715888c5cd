/* The user's classes, and the library classes that they derive from. */
#pragma once

#include "tl-graph-source.h"

/* It goes through every symbol: call it on a worker. */
TlGraphSource *tl_class_graph_new(const TlGraphQuery *query);
