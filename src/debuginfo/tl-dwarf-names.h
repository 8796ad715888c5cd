/* What debug information calls a function, and where it puts it. */
#pragma once

#include "tl-dwarf-index.h"
#include "tl-elf-file.h"

typedef struct {
    char *name;
    char *identity; /* the same whether it is inlined or not; it lacks the file */
    int namespace_depth;
    gboolean is_static;
} TlDwarfName;

/* FALSE if the function has no name. */
gboolean tl_dwarf_name_init(TlDwarfName *self, TlDwarfIndex *index, TlElfFile *file,
                            Dwarf_Die *function);
void tl_dwarf_name_clear(TlDwarfName *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlDwarfName, tl_dwarf_name_clear)

/* These follow origins and specifications, and give NULL, 0 or FALSE for a missing attribute. */
const char *tl_dwarf_text(Dwarf_Die *die, unsigned attribute);
guint32 tl_dwarf_number(Dwarf_Die *die, unsigned attribute);
gboolean tl_dwarf_flag(Dwarf_Die *die, unsigned attribute);

/* The file that DW_AT_decl_file or DW_AT_call_file names, and the unit that it is relative to. */
const char *tl_dwarf_file(Dwarf_Die *die, unsigned attribute, Dwarf_Die *unit);
