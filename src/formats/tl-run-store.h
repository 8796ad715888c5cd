/* A saved run: a folder that holds one SQLite file. docs/run-format.md describes it. */
#pragma once

#include "tl-formats.h"

#define TL_RUN_SUFFIX ".tlrun"
#define TL_RUN_FORMAT "tautline"

extern const TlReader tl_run_store_reader;

/* Writes `run` into `folder`, which must exist. The file appears whole or not at all. */
gboolean tl_run_store_write(TlRun *run, const char *folder, GError **error);
