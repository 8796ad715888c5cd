/* Finds the functions at an address. libdw's own search walks a whole unit for each address;
 * this walks each unit and each function once, when it is first needed. */
#pragma once

#include <elfutils/libdw.h>
#include <glib.h>

typedef struct TlDwarfIndex TlDwarfIndex;

/* A named scope: a function, class, namespace or module. */
typedef struct TlDwarfScope {
    Dwarf_Die die;
    const struct TlDwarfScope *parent; /* NULL at the top of a unit */
    guint ordinal;                     /* of an unnamed class among those of its parent, from 1 */
    guint64 address;                   /* of a declared function's own code, or 0 */
} TlDwarfScope;

TlDwarfIndex *tl_dwarf_index_new(Dwarf *dwarf);
void tl_dwarf_index_free(TlDwarfIndex *self);

/* Sets `chain` to the Dwarf_Die of the function at `address`, followed by those inlined there,
 * outermost first. Returns the unit that has the line table, or NULL if nothing is known. */
Dwarf_Die *tl_dwarf_index_find(TlDwarfIndex *self, guint64 address, GArray *chain);

/* Where a function is declared, following origins and specifications. May be NULL. */
const TlDwarfScope *tl_dwarf_index_find_declaration(TlDwarfIndex *self, Dwarf_Die *function);
