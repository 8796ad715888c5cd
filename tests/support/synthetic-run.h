/* Seeded, random runs of any size. */
#pragma once

#include "tl-run.h"

typedef struct {
    guint32 seed;
    guint32 n_functions; /* each appears at least once; some recur */
    guint32 n_processes;
    guint32 n_threads; /* in each process */
} SyntheticShape;

TlRun *synthetic_run_new(SyntheticShape shape);
