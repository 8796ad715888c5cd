/* The strip under a graph that explains its marks. */
#pragma once

#include "tl-diagram.h"

#include <gtk/gtk.h>

#define TL_TYPE_GRAPH_KEY (tl_graph_key_get_type())
G_DECLARE_FINAL_TYPE(TlGraphKey, tl_graph_key, TL, GRAPH_KEY, GtkWidget)

/* `diagram` may be NULL. */
void tl_graph_key_set_diagram(TlGraphKey *self, TlDiagram *diagram);
