/* Working memory that is reused from job to job, and backed by a file when it is large. */
#pragma once

#include <glib.h>

typedef struct {
    const char *folder; /* for the file */
    gsize allowance;    /* the most that is not backed by one */
    gpointer memory;
    gsize size;
    gboolean is_mapped;
} TlScratch;

/* At least `size` bytes. What it held is lost. */
gpointer tl_scratch_get(TlScratch *self, gsize size);
void tl_scratch_clear(TlScratch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlScratch, tl_scratch_clear)
