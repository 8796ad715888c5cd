/* Has units parsed by a process on each core. One that crashes is replaced. */
#pragma once

#include "tl-file-facts.h"
#include "tl-index-unit.h"
#include "tl-index.h"

typedef struct {
    const TlUnit *unit;
    gboolean has_failed;      /* and has only a problem */
    TlIndexProblem problem;   /* with no message if there is none */
    const char *const *reads; /* the user's files, its own among them */
    GPtrArray *facts;         /* of TlFileFacts */
} TlUnitOutcome;

typedef struct {
    const char *path; /* of a file to write the job to */
    const char *project;
    const GPtrArray *units;
    const GArray *settled; /* the variants of headers whose facts are not wanted */
    /* Called for one unit at a time, on any thread. */
    gboolean (*take)(const TlUnitOutcome *outcome, gpointer user_data, GError **error);
    gpointer user_data;
} TlParserJob;

/* Blocks. */
gboolean tl_parsers_run(const TlParserJob *job, GCancellable *cancellable, GError **error);
