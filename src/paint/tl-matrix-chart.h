/* A communication matrix as a chart: a row for each sender, a column for each receiver. A mark's
 * `row` and `series` are their bins. */
#pragma once

#include "tl-chart.h"
#include "tl-matrix.h"

/* The matrix has members. Without sizes it shows the count in place of bytes. */
TlChart *tl_matrix_chart_new(TlMatrix *matrix, TlMeasure measure);
TlMatrix *tl_matrix_chart_get_matrix(const TlChart *chart);
TlMeasure tl_matrix_chart_get_measure(const TlChart *chart);

/* How many bins a side can have in a chart of that size. */
guint32 tl_matrix_chart_count_bins(int width, int height);

/* The cell at a point of what was last painted; FALSE if there is none. */
gboolean tl_matrix_chart_pick(const TlChart *chart, double x, double y, TlMark *mark);

/* Sums the matrix for that size and writes it, as tl_picture_write() does; a height of 0 is chosen
 * to suit the width. It fails if no link counts. A path that ends in .csv gets every pair. */
gboolean tl_matrix_chart_write(TlRun *run, TlMatrixQuery query, TlMeasure measure, int width,
                               int height, const char *path, GError **error);
