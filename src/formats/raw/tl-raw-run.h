/* Makes a run of the recorder's files. They lie in the run's folder until it is saved. */
#pragma once

#include "tl-binary.h"
#include "tl-formats.h"
#include "tl-path-map.h"

#define TL_RAW_FOLDER "raw"

/* Opens a run whose recording was cut off before it could be saved. */
extern const TlReader tl_raw_run_reader;

/* Any of it may be NULL. */
typedef struct {
    const char *folder;     /* of the files, if they are not in the run's */
    const TlPathMap *paths; /* from where sources were compiled to where they are */
    TlBinaryFinder finder;
} TlRawOrigin;

/* Fills an empty run. `origin` may be NULL. */
gboolean tl_raw_run_fill(TlRun *run, const TlRawOrigin *origin, GCancellable *cancellable,
                         GError **error);
