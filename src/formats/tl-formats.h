/* The registry of readers: the one way to open a run, profile or trace. */
#pragma once

#include "tl-meter.h"
#include "tl-run.h"

/* For runs, which are folders. */
typedef struct {
    gboolean (*recognises)(const char *path);
    TlRun *(*read)(const char *path, GCancellable *cancellable, GError **error);
} TlReader;

typedef struct {
    TlMeter meter;
    gboolean is_afresh; /* neither uses the cache nor adds to it */
} TlReading;

gboolean tl_formats_can_read(const char *path);

/* Blocks; call it off the main thread. `reading` may be NULL, and "-" is standard input. */
TlRun *tl_formats_read(const char *path, TlReading *reading, GError **error);
