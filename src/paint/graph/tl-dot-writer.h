/* Writes a graph in Graphviz's language, without places. */
#pragma once

#include "tl-graph.h"

/* Whether the name ends in .dot or .gv. */
gboolean tl_dot_is_path(const char *path);

/* On failure an older file stays as it was. */
gboolean tl_dot_write(const TlGraph *graph, gboolean is_upright, const char *path, GError **error);
