/* The files that the search box offers. */
#pragma once

#include "tl-run.h"

#include <gio/gio.h>

typedef struct {
    char *path;
    const char *shown; /* its end: within the project, or the whole */
    const char *name;  /* its last part */
    char *lower;       /* of `shown` */
} TlFinderFile;

/* Of TlFinderFile, by path: those below `folder` that are no litter or, without a folder, the
 * sources of `run`. Both may be NULL. It blocks. */
GArray *tl_finder_files_list(const char *folder, TlRun *run, GCancellable *cancellable);
