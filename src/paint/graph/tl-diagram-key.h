/* Explains the marks that a diagram uses, in lines that wrap. */
#pragma once

#include "tl-diagram.h"

/* Returns its height. With a NULL `cr` it only measures, and `colours` may be NULL. */
double tl_diagram_key_paint(const TlDiagram *diagram, const TlChartColours *colours, cairo_t *cr,
                            double width);

/* Its entries, between commas. */
char *tl_diagram_key_describe(const TlDiagram *diagram);
