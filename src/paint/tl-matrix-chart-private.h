/* What a matrix chart shares with its painter. */
#pragma once

#include "tl-heat.h"
#include "tl-matrix-chart.h"

typedef struct {
    TlChart chart;
    TlMatrix *matrix;
    TlMeasure measure;
    TlHeatScale scale;

    /* As last painted, on whole pixels. */
    cairo_rectangle_t plot;
    double cell_width;
    double cell_height;
} TlMatrixChart;

/* In a wide and low chart the titles stand beside the plot, and leave it the height. */
gboolean tl_matrix_chart_is_low(double width, double height);

/* What it shows, in a few short phrases. */
GStrv tl_matrix_chart_dup_caption(const TlMatrixChart *self);

void tl_matrix_chart_paint(TlChart *chart, cairo_t *cr);
TlMark tl_matrix_chart_make_mark(const TlMatrixChart *self, guint32 row, guint32 column);
