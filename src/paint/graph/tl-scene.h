/* Paints the part of a diagram that lies in a viewport, for the window and for export. */
#pragma once

#include "tl-diagram.h"

typedef struct {
    TlDiagram *diagram;
    TlChartColours colours;
    double width;
    double height;
    double zoom;
    TlPoint origin;      /* where the diagram's corner lies in the viewport */
    TlSymbolId selected; /* or 0 */
    guint32 focus;       /* the node with a ring around it, or TL_NO_ID */
} TlScene;

TlPoint tl_scene_to_diagram(const TlScene *self, double x, double y);
cairo_rectangle_t tl_scene_from_diagram(const TlScene *self, cairo_rectangle_t box);

/* Centres the whole diagram within `margin`, at no more than `greatest_zoom`. */
void tl_scene_fit(TlScene *self, double margin, double greatest_zoom);

/* Text is left out where it would be too small to read. */
void tl_scene_paint(const TlScene *self, cairo_t *cr);
