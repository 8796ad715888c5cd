/* Finds the symbol that a function of a run was compiled from. The source may have been edited or
 * moved since, so names decide, and files and lines only choose among namesakes. */
#pragma once

#include "tl-index.h"
#include "tl-symbols.h"

typedef struct TlMatcher TlMatcher;

TlMatcher *tl_matcher_new(TlIndex *index);
void tl_matcher_free(TlMatcher *self);

/* NULL if the index does not have it. A lambda or region is found best after its function. */
const TlSymbol *tl_matcher_find(TlMatcher *self, const TlFunction *function);
const TlSymbol *tl_matcher_find_class(TlMatcher *self, const TlFunction *member);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlMatcher, tl_matcher_free)
