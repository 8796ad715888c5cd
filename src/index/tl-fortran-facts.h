/* Fortran's procedures and their calls, from the debug information of what was built. */
#pragma once

#include "tl-file-facts.h"
#include "tl-path-map.h"

/* TlFileFacts pointers, one for each of `files`. The other arguments may be NULL. */
GPtrArray *tl_fortran_facts_read(const char *const *files, const char *const *binaries,
                                 const TlPathMap *built_to_source);
