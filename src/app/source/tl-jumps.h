/* Where a name leads. These are slow, and any thread may call them. */
#pragma once

#include "tl-code.h"

typedef struct {
    const TlSymbol *symbol; /* the code's own */
    const char *file;
    guint32 line;
    guint32 column; /* 0 if it is not known */
} TlJump;

/* TlJump, from the occurrences that share a place: to the definitions, and the overriders of a
 * virtual call; from a definition, to the declarations. Locals have none. If a call's
 * arguments may have been edited, every overload counts. */
GArray *tl_jumps_from_occurrences(TlCode *code, const GArray *occurrences, gboolean is_edited);

/* TlJump, to whatever has this name. */
GArray *tl_jumps_by_name(TlCode *code, const char *name, gboolean ignores_case);
