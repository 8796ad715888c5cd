/* Short names for the nodes of a graph. */
#pragma once

#include "tl-graph.h"

/* Gives each node its own name, the scope to put before it, and, where two symbols would look
 * alike, a note that tells them apart. None of the three is NULL. */
void tl_graph_name_nodes(TlGraph *graph);
