/* What the search needs of a TlCode. */
#pragma once

#include "tl-code.h"

typedef struct {
    GPtrArray *symbols;
    char *names;   /* their qualified names in lower case, one after the other, each with its NUL */
    gsize *starts; /* of each name, and of the end */
} TlSymbolList;

const TlSymbolList *tl_code_get_list(TlCode *self);
