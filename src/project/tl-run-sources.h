/* Keeps the text of the measured sources in a run, so that it stays right after they change. */
#pragma once

#include "tl-path-map.h"
#include "tl-run.h"

/* `source_to_copy` may be NULL. Files that are gone or newer than their program become problems. */
void tl_run_keep_sources(TlRun *run, const TlPathMap *source_to_copy);
