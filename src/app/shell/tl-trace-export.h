/* Writes a cut of a trace off the main thread, with progress and Cancel. */
#pragma once

#include "tl-paje-export.h"
#include "tl-run.h"

#include <gtk/gtk.h>

/* It copies `cut`. The outcome is told in `window`; the export goes on if that closes. */
void tl_trace_export_start(GtkWindow *window, TlRun *run, const TlTraceCut *cut, const char *path);
