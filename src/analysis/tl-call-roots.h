/* Where a call graph starts when the user has not said. */
#pragma once

#include "tl-measured-calls.h"

/* Adds TlSymbol pointers to `mains`: every program's main function, or its Fortran main program.
 * The one that was measured comes first. */
void tl_call_roots_find_mains(TlCode *code, const TlMeasuredCalls *measured, GPtrArray *mains);

/* TlSymbol pointers: the user's functions that nothing calls, those that call most first. These
 * are the ways into a library. Slow. */
GPtrArray *tl_call_roots_list_uncalled(TlIndex *index);
