/* What the search needs of a TlCode. */
#pragma once

#include "tl-code.h"

/* So that a search need not touch the symbols themselves. */
typedef struct {
    guint32 qualified; /* these two are offsets into the names */
    guint32 own_name;
    guint8 kind;
    guint8 is_library;
} TlListEntry;

typedef struct {
    GPtrArray *symbols;
    TlListEntry *entries;
    char *names; /* the qualified ones in lower case, one after the other, each with its NUL */
} TlSymbolList;

const TlSymbolList *tl_code_get_list(TlCode *self);
