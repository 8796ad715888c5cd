/* What lies where in a diagram. Each returns TL_NO_ID for nothing. */
#pragma once

#include "tl-diagram.h"

guint32 tl_diagram_pick_node(const TlDiagram *self, TlPoint point);
/* The node whose handle is there. */
guint32 tl_diagram_pick_handle(const TlDiagram *self, TlPoint point);
guint32 tl_diagram_pick_edge(const TlDiagram *self, TlPoint point, double reach);
guint32 tl_diagram_find_nearest(const TlDiagram *self, TlPoint point);

/* Along the flow it goes to a child, against it to the parent, and across it to a neighbour. */
guint32 tl_diagram_step(const TlDiagram *self, guint32 node, TlStep step);
