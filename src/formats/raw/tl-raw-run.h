/* Makes a run of the recorder's files. They lie in the run's folder until it is saved. */
#pragma once

#include "tl-formats.h"
#include "tl-path-map.h"

#define TL_RAW_FOLDER "raw"

/* Opens a run whose recording was cut off before it could be saved. */
extern const TlReader tl_raw_run_reader;

/* Fills an empty run from the files in its folder. `paths` may be NULL. */
gboolean tl_raw_run_fill(TlRun *run, const TlPathMap *paths, GCancellable *cancellable,
                         GError **error);
