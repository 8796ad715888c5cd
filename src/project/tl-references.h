/* What a project's files say about other files. It is read from their text, so it errs on the
 * side of too much. */
#pragma once

#include <glib.h>

/* Adds to the set `reached` the files and folders outside `project` that a source or build file
 * names through "..". */
void tl_references_add_outside(const char *project, const char *file, GHashTable *reached);

/* The `sources` that include one of `changed`, or use a Fortran module from it, directly or not.
 * The strings belong to `sources`. */
GPtrArray *tl_references_find_dependents(const GPtrArray *sources, const GPtrArray *changed);
