/* The figures of one part of the program, for a column of facts. */
#pragma once

#include "tl-facts.h"
#include "tl-selection.h"
#include "tl-summary.h"

/* Every metric, the calls, what the figures rest on, and the spread over threads. The selection
 * must have costs. */
void tl_cost_facts_add(GtkBox *facts, const TlSelection *selection, TlPart part, TlColour colour);
/* The same, with the spread in another column, or left out for NULL. */
void tl_cost_facts_add_apart(GtkBox *facts, GtkBox *spread, const TlSelection *selection,
                             TlPart part, TlColour colour);

/* Every metric of the whole program, on the locations of `costs`. */
void tl_cost_facts_add_totals(GtkBox *facts, const TlCosts *costs);
