#pragma once

#include "tl-run.h"
#include "tl-trace-profile.h"

struct _TlRun {
    GObject parent_instance;

    const char *format;
    char *path;
    TlSymbols *symbols;
    TlProfile *profile; /* a trace's is made when it is first asked for */
    TlTrace *trace;
    TlTraceMap map;
    double duration;
    gboolean incomplete;
    GArray *locations;
    GArray *metadata;
    GPtrArray *problems;
    GHashTable *sources;
};
