/* What the source says about a symbol, for a column of facts. */
#pragma once

#include "tl-facts.h"
#include "tl-selection.h"

/* Its kind and marks, what it belongs to, and why it is parallel. */
void tl_symbol_facts_add_nature(GtkBox *facts, TlCode *code, const TlSymbol *symbol);

/* How many callers and callees a function has. */
void tl_symbol_facts_add_calls(GtkBox *facts, const TlSelection *selection, const TlSymbol *symbol);

/* A method's overrides; a class's bases, subclasses and members, each with
 * its cost; an enumeration's values. */
void tl_symbol_facts_add_relatives(GtkBox *facts, const TlSelection *selection,
                                   const TlSymbol *symbol);
