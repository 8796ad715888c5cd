/* Takes pieces of input in order, prepares them on every core, and uses them in order.
 *
 * Only the calling thread uses them, so that whatever it builds stays in one core's cache. It helps
 * to prepare when it has nothing to use. */
#pragma once

#include <glib.h>

/* Each function gets `data`, and the slot that holds the piece. */
typedef struct {
    guint n_slots;
    gboolean (*take)(gpointer data, guint slot); /* FALSE at the end */
    void (*prepare)(gpointer data, guint slot);
    gboolean (*use)(gpointer data, guint slot); /* FALSE to stop */
    gpointer data;
} TlPipeline;

void tl_pipeline_run(const TlPipeline *pipeline, guint n_threads);
