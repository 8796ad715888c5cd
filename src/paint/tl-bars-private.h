/* What the bar chart's painting and its behaviour share. */
#pragma once

#include "tl-bars.h"

/* A mark's row is a bar's index, or one of these. */
enum {
    TL_BARS_FIRST_STATISTIC_ROW = -TL_N_STATISTICS,
    TL_BARS_LEGEND_ROW = TL_BARS_FIRST_STATISTIC_ROW - 1
};

/* The series of a mark that stands for a whole row. */
enum {
    TL_BARS_WHOLE_ROW = -1
};

typedef struct {
    TlChart chart;
    TlBreakdown *data;
} TlBars;

TlMark tl_bars_make_mark(const TlBars *self, gint64 row, int series, cairo_rectangle_t box);
const TlStack *tl_bars_get_stack(const TlBars *self, gint64 row);
char *tl_bars_dup_row_label(const TlBars *self, gint64 row);
const char *tl_bars_get_series_label(const TlBars *self, int series);

/* The bar of the selected locations, or TL_NO_ID if all are selected. */
guint32 tl_bars_find_selected(const TlBars *self);

double tl_bars_measure(TlChart *chart);
void tl_bars_paint(TlChart *chart, cairo_t *cr);
double tl_bars_locate_focus(TlChart *chart);
