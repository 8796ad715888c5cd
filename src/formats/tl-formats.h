/* The registry of readers: the one way to open a run, profile or trace. */
#pragma once

#include "tl-run.h"

#include <gio/gio.h>

typedef struct {
    gboolean (*recognises)(const char *path);
    TlRun *(*read)(const char *path, GCancellable *cancellable, GError **error);
} TlReader;

gboolean tl_formats_can_read(const char *path);

/* Blocks; call it off the main thread. */
TlRun *tl_formats_read(const char *path, GCancellable *cancellable, GError **error);
