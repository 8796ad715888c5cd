/* Which files of a project are parsed, and with which flags. */
#pragma once

#include "tl-index-unit.h"
#include "tl-index-update.h"
#include "tl-index-writer.h"

typedef struct TlIndexPlan TlIndexPlan;

/* Reads the compile commands, and puts the problems that they have. The arguments must outlive it.
 */
TlIndexPlan *tl_index_plan_new(const TlIndexSources *sources, const TlSourceTree *tree,
                               TlIndexWriter *writer);
void tl_index_plan_free(TlIndexPlan *self);

/* These two give TlUnit pointers, which belong to the plan. */
GPtrArray *tl_index_plan_list_sources(TlIndexPlan *self);
/* The headers that none of the sources includes, as far as the writer knows. */
GPtrArray *tl_index_plan_list_lone_headers(TlIndexPlan *self);

/* The ids of all that were listed. */
GHashTable *tl_index_plan_get_ids(const TlIndexPlan *self);

/* Completes a unit that is to be parsed. */
void tl_index_plan_prepare(TlIndexPlan *self, TlUnit *unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlIndexPlan, tl_index_plan_free)
