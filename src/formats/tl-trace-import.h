/* Reads a trace of any format into a run, through the cache. */
#pragma once

#include "tl-formats.h"
#include "tl-input.h"
#include "tl-trace-builder.h"

typedef struct {
    TlRun *run; /* for problems and metadata */
    TlInput *input;
    TlTraceBuilder *builder;
    TlMeter *meter;
    GHashTable *stamps; /* of the files that the trace is made of, by path */
    gboolean is_unsettled;
} TlTraceImport;

typedef struct {
    const char *name;
    gboolean (*recognises)(const char *head, gsize length);
    gboolean (*fill)(TlTraceImport *import, GError **error);
} TlTraceFormat;

/* `input` is unread, and comes from `path` unless that is NULL. */
TlRun *tl_trace_import(const TlTraceFormat *format, const char *path, TlInput *input,
                       TlReading *reading, GError **error);

/* Opens another file of the trace. One that was opened before gives NULL, and no error. */
TlInput *tl_trace_import_open(TlTraceImport *self, const char *path, GError **error);

void tl_trace_import_show_progress(TlTraceImport *self);
