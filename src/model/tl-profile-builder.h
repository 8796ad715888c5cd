/* Collects call paths and costs in any order, and packs them into a TlProfile. */
#pragma once

#include "tl-profile.h"

typedef struct TlProfileBuilder TlProfileBuilder;

TlProfileBuilder *tl_profile_builder_new(void);
void tl_profile_builder_free(TlProfileBuilder *self);

/* Returns the metric's index. A metric that never gets a cost is left out, unless it is first. */
guint tl_profile_builder_add_metric(TlProfileBuilder *self, const char *id, const char *name,
                                    const char *unit, TlAccuracy accuracy);

/* Finds or adds a child, and sets `flags` on it. Ids are the builder's own, apart from
 * TL_ROOT_NODE: the finished profile numbers its nodes anew. */
TlNodeId tl_profile_builder_enter(TlProfileBuilder *self, TlNodeId parent, TlFunctionId function,
                                  TlLineId call_line, TlNodeFlags flags);
const TlNode *tl_profile_builder_get_node(const TlProfileBuilder *self, TlNodeId node);

void tl_profile_builder_add(TlProfileBuilder *self, guint32 location, TlCell cell, guint metric,
                            double cost);

/* For a caller that fills in the costs afterwards. A location's cells keep their order. */
void tl_profile_builder_append_cell(TlProfileBuilder *self, guint32 location, TlCell cell);

/* Paths with no cost are left out. The builder can only be freed afterwards. */
TlProfile *tl_profile_builder_finish(TlProfileBuilder *self, guint32 n_locations);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlProfileBuilder, tl_profile_builder_free)
