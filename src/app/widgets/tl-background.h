/* Work off the main thread, of which only the latest matters. */
#pragma once

#include <gio/gio.h>

typedef struct {
    void (*compute)(gpointer job);               /* on a worker; see g_cancellable_get_current() */
    void (*apply)(gpointer job, gpointer owner); /* on the main thread, unless it was cancelled */
    GDestroyNotify free;                         /* on either */
} TlBackgroundWork;

/* Cancels the job that is in `slot`, and starts `job` there. The slot is NULL once it is done.
 * `work` is static. `owner` must cancel the slot when it is disposed. */
void tl_background_start(GCancellable **slot, const TlBackgroundWork *work, gpointer job,
                         gpointer owner);
void tl_background_cancel(GCancellable **slot);
