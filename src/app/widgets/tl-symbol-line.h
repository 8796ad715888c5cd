/* Symbols as lines of a list, and in words. */
#pragma once

#include "tl-list-row.h"
#include "tl-members.h"
#include "tl-selection.h"

#define TL_PARALLEL_SIGN "||"

/* Its qualified name, signature and place. */
TlListLine tl_symbol_line_new(const TlSymbol *symbol);

/* Its own name, and how it is inherited or overridden. With `names_base`, it says where from. */
TlListLine tl_symbol_line_new_for_member(const TlMember *member, const TlSymbol *class,
                                         gboolean names_base);

/* Adds the inclusive share and the colour of what was measured. `row` may be NULL. */
void tl_symbol_line_add_cost(TlListLine *line, const TlSymbol *symbol, const TlFlatRow *row,
                             const TlCosts *costs);

/* Gives room to what tells it from a symbol of the same name: its signature, or else its file. */
void tl_symbol_line_tell_apart(TlListLine *line, const TlSymbol *symbol, const TlSymbol *namesake);

/* As it would be declared: "void grid::Stencil::apply(int) const". */
char *tl_symbol_dup_declaration(const TlSymbol *symbol);
