/* The cost of each line of one source file. */
#pragma once

#include "tl-costs.h"

typedef struct {
    guint32 line;
    double self;           /* in the line's own instructions */
    double inclusive;      /* with what it calls, inlined or not; recursion counts once */
    double calls;          /* counted calls made from it */
    TlFunctionId function; /* the one that spends most on it */
} TlLineCost;

/* An array of TlLineCost by rising line, for the lines that have a cost or calls. */
GArray *tl_line_costs_new(const TlCosts *costs, const char *file);
