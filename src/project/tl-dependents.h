/* Which sources an edit affects, for Makefiles that do not say. It goes by names in the text, so it
 * errs on the side of too many. */
#pragma once

#include <glib.h>

/* The `sources` that include one of `changed`, or use a Fortran module from it, directly or not.
 * The strings belong to `sources`. The set `stale_modules` gains the names of the modules that
 * these and the changed ones define. */
GPtrArray *tl_dependents_find(const GPtrArray *sources, const GPtrArray *changed,
                              GHashTable *stale_modules);
