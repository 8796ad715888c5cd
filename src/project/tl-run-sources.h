/* Keeps the text of the measured sources in a run, so that it stays right after they change. */
#pragma once

#include "tl-path-map.h"
#include "tl-run.h"

enum {
    TL_RUN_LARGEST_SOURCE = 32 * 1024 * 1024
};

/* `source_to_copy` may be NULL. Files that are gone or newer than their program become problems. */
void tl_run_keep_sources(TlRun *run, const TlPathMap *source_to_copy);

/* The files that it would keep. The strings belong to the run. */
GPtrArray *tl_run_list_wanted_sources(TlRun *run);
