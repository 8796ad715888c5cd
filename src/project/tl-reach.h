/* The files and folders outside a project that its build reaches through "..". They are read from
 * the text of its files, so they err on the side of too many. */
#pragma once

#include <glib.h>

typedef struct TlReach TlReach;

/* Paths are added to the set `reached`. The arguments must outlive the result. */
TlReach *tl_reach_new(const char *project, GHashTable *reached);
void tl_reach_free(TlReach *self);

/* `file` is a source or a build file. */
void tl_reach_read(TlReach *self, const char *file);

/* Adds what the files read so far imply together: one may set TOP = .., and another use it. */
void tl_reach_combine(TlReach *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlReach, tl_reach_free)
