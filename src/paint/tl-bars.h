/* A breakdown as stacked bars, under a legend and the mean, minimum and maximum.
 *
 * Where several bars share a row of pixels, the row shows the one that differs most from the mean.
 * It is paler beyond the shortest of them, and goes on in grey to the longest. */
#pragma once

#include "tl-breakdown.h"
#include "tl-chart.h"

/* Takes `breakdown`. */
TlChart *tl_bars_new(TlBreakdown *breakdown);

const TlBreakdown *tl_bars_get_breakdown(const TlChart *chart);

/* The height at which every bar has a row of its own. */
double tl_bars_get_full_height(TlChart *chart);
