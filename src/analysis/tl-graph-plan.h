/* All that decides what a graph shows. A worker gets a copy of it. */
#pragma once

#include "tl-graph.h"

typedef struct {
    TlGraphQuery query;
    TlGraphSource *source; /* of the query; NULL until it is built, and to be cleared on a change */
    TlFolds *folds;
    TlGraphForm form;
} TlGraphPlan;

TlGraphPlan tl_graph_plan_copy(const TlGraphPlan *self);
void tl_graph_plan_clear(TlGraphPlan *self);

/* Unless `wanted` is 0, it also changes the plan as little as it takes to show that symbol: it
 * unfolds the way there, exempts it from the filters, or starts from it. Call it on a worker. */
TlGraph *tl_graph_plan_build(TlGraphPlan *self, TlSymbolId wanted);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlGraphPlan, tl_graph_plan_clear)
