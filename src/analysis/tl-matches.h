/* The functions that a search finds, and what they cost. */
#pragma once

#include "tl-costs.h"

typedef struct {
    char **words;
    guint8 *by_function;
    guint8 *leads_to_match; /* by node: it matches, or a node under it does */
    double cost;            /* inclusive, counting nested matches once */
    TlNodeId costliest;     /* TL_NO_ID if nothing with a cost or calls matches */
} TlMatches;

/* Every word must occur in the brief name, in any case. Text with a bracket, such as a pasted
 * signature, may match the whole name too. Returns NULL for NULL or blank text. */
TlMatches *tl_matches_new(const TlCosts *costs, const char *text);
void tl_matches_free(TlMatches *self);

gboolean tl_matches_accept(const TlMatches *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlMatches, tl_matches_free)
