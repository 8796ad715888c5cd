/* Brings the source index of a project up to date. It runs none of the project's commands. */
#pragma once

#include "tl-path-map.h"

#include <gio/gio.h>

typedef struct {
    const char *project;
    const char *folder; /* of the index; it is made if need be */

    /* The rest may be NULL. */
    const char *built_commands;       /* the compile_commands.json of Tautline's own build */
    gboolean is_built_whole;          /* so the sources that it lacks are switched off */
    const char *const *binaries;      /* whose debug information describes the Fortran sources */
    const TlPathMap *built_to_source; /* for that */
    const char *const *opened;        /* files to index from now on, even if no build has them */
} TlIndexSources;

/* Any thread may read it meanwhile. */
typedef struct {
    GCancellable *cancellable; /* or NULL; what was done so far is kept */
    _Atomic guint n_units;     /* that are to be parsed; it may grow */
    _Atomic guint n_done;
    _Atomic guint n_commits; /* each changes what the index answers */
} TlIndexProgress;

/* Blocks. Updates of one index take turns, across processes too. A file with errors is a problem
 * that the index lists, and no failure. */
gboolean tl_index_update(const TlIndexSources *sources, TlIndexProgress *progress, GError **error);
