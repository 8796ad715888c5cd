/* Measured costs by symbol of the source: a function with all its instances, or a class with its
 * methods. It is counted by reference and never changes. */
#pragma once

#include "tl-code.h"
#include "tl-flat.h"

typedef struct TlSymbolCosts TlSymbolCosts;

/* `code` is of the run of `costs`. It goes through the whole profile: call it on a worker. */
TlSymbolCosts *tl_symbol_costs_new(TlCode *code, TlCosts *costs);
TlSymbolCosts *tl_symbol_costs_ref(TlSymbolCosts *self);
void tl_symbol_costs_unref(TlSymbolCosts *self);

/* NULL if nothing of it was measured. */
const TlFlatRow *tl_symbol_costs_find(const TlSymbolCosts *self, TlSymbolId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSymbolCosts, tl_symbol_costs_unref)
