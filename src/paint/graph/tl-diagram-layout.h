/* The steps that give a diagram its places. Until the last, children lie to the right or below. */
#pragma once

#include "tl-diagram.h"

/* Nodes that edges connect, laid out with their corner at the origin. */
typedef struct {
    GArray *nodes; /* rising indices */
    GArray *edges; /* likewise, without those from a node to itself */
    double width;
    double height;
} TlCluster;

/* Each node but the first has one edge to it. */
void tl_tree_layout_place(TlDiagram *diagram, TlCluster *cluster);

/* `clusters` holds TlCluster pointers. One process lays all of them out. */
gboolean tl_dot_layout_place(TlDiagram *diagram, const GPtrArray *clusters,
                             GCancellable *cancellable, GError **error);

/* Moves the clusters apart, and gives the diagram its size. */
void tl_diagram_pack(TlDiagram *diagram, const GPtrArray *clusters);

/* Continues the last edge's path in a straight line. */
void tl_diagram_add_line(TlDiagram *diagram, TlPoint to);
