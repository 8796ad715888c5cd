/* Parses units as quickly as libclang can: over precompiled headers, where those do no harm. */
#pragma once

#include "tl-clang.h"

/* See TL_PRECOMPILED_TYPE. */
typedef struct {
    const char *stem;
    const char **arguments;
} TlPrecompiled;

typedef struct {
    const char *path;
    const char **arguments;
    TlPrecompiled prelude;
    TlPrecompiled common;
    gboolean leaves_headers;
} TlUnitOrder;

typedef struct {
    CXTranslationUnit unit; /* NULL if libclang gives up */
    /* The parser's names for the user's headers that came precompiled; or NULL. */
    GStrv loaded;

    /* The first error in the user's code, if there is one. */
    CXSourceLocation error_location;
    char *error_message;
} TlParsed;

void tl_parsed_clear(TlParsed *self);

typedef struct TlParser TlParser;

TlParser *tl_parser_new(void);
TlParsed tl_parser_parse(TlParser *self, const TlUnitOrder *order);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlParsed, tl_parsed_clear)
