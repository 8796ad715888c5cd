/* What the index takes a file for, by its name. */
#pragma once

#include <glib.h>

typedef enum {
    TL_WRITTEN_IN_OTHER,
    TL_WRITTEN_IN_C,
    TL_WRITTEN_IN_CXX,
    TL_WRITTEN_IN_HEADER, /* of either */
    TL_WRITTEN_IN_PIECE,  /* to be included, and never parsed alone */
    TL_WRITTEN_IN_FORTRAN,
} TlWrittenIn;

TlWrittenIn tl_language_of(const char *path);

/* C or C++ that is compiled on its own. */
gboolean tl_language_is_source(TlWrittenIn language);
