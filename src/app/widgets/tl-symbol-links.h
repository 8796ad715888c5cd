/* Groups of symbols in a column of facts. A click on one selects it through the tool around. */
#pragma once

#include "tl-facts.h"
#include "tl-symbol-line.h"

/* Lines for one group. */
typedef struct TlSymbolLinks TlSymbolLinks;

TlSymbolLinks *tl_symbol_links_new(void);
/* Takes the strings of `line`. */
void tl_symbol_links_add(TlSymbolLinks *self, TlSymbolId id, const TlListLine *line);
/* Takes `self`, and adds nothing if it is empty. Of a long group it shows the start, and a button
 * for more. */
void tl_symbol_links_finish(TlSymbolLinks *self, GtkBox *facts, const char *heading);

/* A pair whose value is a link. */
void tl_symbol_links_add_pair(GtkBox *facts, const char *name, const TlSymbol *symbol);
