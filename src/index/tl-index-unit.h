/* A file that is parsed on its own. */
#pragma once

#include "tl-includes.h"
#include "tl-symbol.h"

typedef struct {
    char *path;
    TlSymbolId id;
    TlParseFlags *flags;
    gboolean is_guessed;
    gboolean is_header; /* that no source includes */
    guint64 signature;  /* of its flags; never 0 */

    /* The rest is set only if it is to be parsed. */
    TlReads reads;
    gboolean includes_units; /* so it leaves its headers to those */
    char *prelude;           /* these two are as in TL_PRECOMPILED_TYPE, or NULL */
    char *common;
    const TlParseFlags *common_flags;
} TlUnit;
