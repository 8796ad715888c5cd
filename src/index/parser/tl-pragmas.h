/* Finds OpenMP directives in the text. libclang hides the bodies of those that it parses, so units
 * are parsed as if it did not know them. */
#pragma once

#include "tl-unit-files.h"

typedef struct {
    TlPoint point;
    gboolean is_outlined; /* the statement after it becomes a function */
} TlPragma;

/* Of TlPragma, in order. The array is the file's. */
const GArray *tl_pragmas_get(TlUnitFiles *files, TlUnitFile *file, CXTranslationUnit unit);
