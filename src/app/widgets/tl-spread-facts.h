/* How a cost is spread over a run's threads: a bar each, with the extremes. */
#pragma once

#include "tl-facts.h"
#include "tl-summary.h"

/* Adds nothing for a run of one thread. */
void tl_spread_facts_add(GtkBox *facts, const TlCosts *costs, const TlSummary *summary,
                         TlColour colour);
