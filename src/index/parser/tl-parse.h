/* Parses units as quickly as libclang can: over a precompiled prelude of the libraries' headers,
 * and without the function bodies that an earlier unit has shown. */
#pragma once

#include "tl-clang.h"

typedef struct {
    const char *path;
    const char *const *arguments;
    const char *prelude; /* see TL_UNIT_TYPE */
    const char *const *prelude_arguments;
    gboolean leaves_headers;
} TlUnitOrder;

/* The errors in the user's code. */
typedef struct {
    guint count;
    CXSourceLocation location; /* these are of the first */
    char *message;
    gboolean is_fatal; /* any of them */
} TlUnitErrors;

typedef struct TlParser TlParser;

TlParser *tl_parser_new(void);

/* NULL if libclang gives up. The caller frees the message. */
CXTranslationUnit tl_parser_parse(TlParser *self, const TlUnitOrder *order, TlUnitErrors *errors);
