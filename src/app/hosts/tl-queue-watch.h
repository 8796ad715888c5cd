/* Keeps a project's TlQueue going on worker threads, for as long as one of its jobs has not ended
 * or the Queue is in view. It connects only to hosts that the user has already used or asked for.
 *
 * Signals:
 *   changed                                          the report, or a transfer, has
 *   arrived (const TlArrival *, TlSelection *)       a job has ended; no selection without a run
 *   failed (const char *heading, const char *text)   something that the user asked for
 */
#pragma once

#include "tl-asker.h"
#include "tl-bus.h"
#include "tl-queue.h"

#define TL_TYPE_QUEUE_WATCH (tl_queue_watch_get_type())
G_DECLARE_FINAL_TYPE(TlQueueWatch, tl_queue_watch, TL, QUEUE_WATCH, GObject)

TlQueueWatch *tl_queue_watch_new(TlProject *project, TlBus *bus, TlAsker *asker);
/* Call it before the last reference of its owner goes. */
void tl_queue_watch_stop(TlQueueWatch *self);

/* The host in use, or NULL. Its Slurm is asked only after tl_queue_watch_refresh(). */
void tl_queue_watch_set_host(TlQueueWatch *self, const TlHostSettings *host);
/* NULL unless the host in use has Slurm. */
const TlHostSettings *tl_queue_watch_get_host(TlQueueWatch *self);
gboolean tl_queue_watch_may_connect(TlQueueWatch *self);
void tl_queue_watch_set_in_view(TlQueueWatch *self, gboolean is_in_view);

/* Looks at once. With `connects`, the host in use is asked from now on. */
void tl_queue_watch_refresh(TlQueueWatch *self, gboolean connects);

/* NULL before the first. */
const TlQueueReport *tl_queue_watch_get_report(TlQueueWatch *self);
/* TlArrival pointers without their runs, latest first: the jobs that ended while we watched. */
const GPtrArray *tl_queue_watch_get_arrivals(TlQueueWatch *self);
void tl_queue_watch_add_arrival(TlQueueWatch *self, const TlArrival *arrival);
TlAsker *tl_queue_watch_get_asker(TlQueueWatch *self);

void tl_queue_watch_cancel(TlQueueWatch *self, const TlQueueEntry *entry);
void tl_queue_watch_discard(TlQueueWatch *self, const TlQueueEntry *entry);

/* Starts to fetch a job's files, or pauses that. */
void tl_queue_watch_toggle_transfer(TlQueueWatch *self, const TlQueueEntry *entry);
/* The percentage that is here; -1 if they are not being fetched. */
int tl_queue_watch_get_transfer(TlQueueWatch *self, const char *id);
