/* Adds nodes up into one row, so that recursion counts once. */
#pragma once

#include "tl-flat.h"

/* Starts as zeros. */
typedef struct {
    TlFlatRow row;
    TlNodeId covered_until; /* nodes before this lie under one that was added */
    TlNodeId counted_until;
    double estimated;
    gboolean is_throttled;
} TlTally;

/* Nodes must come in rising order. */
void tl_tally_add(TlTally *self, const TlCosts *costs, TlNodeId n);

gboolean tl_tally_is_estimate(const TlTally *self, const TlMetric *metric);
