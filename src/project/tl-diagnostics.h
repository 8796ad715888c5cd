/* Finds the messages of compilers, linkers and build tools in a build's output. */
#pragma once

#include "tl-path-map.h"

typedef enum {
    TL_SEVERITY_NOTE,
    TL_SEVERITY_WARNING,
    TL_SEVERITY_ERROR,
} TlSeverity;

typedef struct {
    char *file;   /* absolute, among the user's sources; NULL if the message names none */
    guint line;   /* 0 if unknown */
    guint column; /* 0 if unknown */
    TlSeverity severity;
    char *message;
} TlDiagnostic;

/* "note", "warning" or "error". */
const char *tl_severity_get_id(TlSeverity severity);

/* TlDiagnostic pointers, in order and without repeats. `output` is UTF-8, and came from a build
 * in `folder`. */
GPtrArray *tl_diagnostics_parse(const char *output, const char *folder,
                                const TlPathMap *built_to_source);
