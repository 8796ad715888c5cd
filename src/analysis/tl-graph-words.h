/* Graphs in words, as plain UTF-8. */
#pragma once

#include "tl-graph.h"

/* "≈12.3 ms" and "1,740×"; "" where there is nothing to say. */
char *tl_graph_dup_cost(const TlGraph *graph, const TlFigures *figures);
char *tl_graph_dup_calls(const TlFigures *figures);

/* The small line under a node's name, such as "85.3% · 7.22 s · 3×"; or "". */
char *tl_graph_dup_figures(const TlGraph *graph, guint32 node);

/* Several lines, of which the first names the thing. */
char *tl_graph_describe_node(const TlGraph *graph, guint32 index);
char *tl_graph_describe_edge(const TlGraph *graph, guint32 index);

/* How much is drawn, and whether the graph is full. */
char *tl_graph_summarise(const TlGraph *graph);
