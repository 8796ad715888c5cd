/* Writes an exported file off the main thread, and says how that went. */
#pragma once

#include <gtk/gtk.h>

typedef gboolean (*TlWriteFunc)(gconstpointer job, const char *path, GError **error);

/* Takes `job`, which may be freed on any thread. Nothing is said if `view` has gone. */
void tl_export_file(GtkWidget *view, const char *path, TlWriteFunc write, gpointer job,
                    GDestroyNotify free_job);
