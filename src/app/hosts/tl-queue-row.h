/* One job in the Queue, with the buttons for it. */
#pragma once

#include "tl-queue-watch.h"

#define TL_TYPE_QUEUE_ROW (tl_queue_row_get_type())
G_DECLARE_FINAL_TYPE(TlQueueRow, tl_queue_row, TL, QUEUE_ROW, GtkListBoxRow)

TlQueueRow *tl_queue_row_new(TlQueueWatch *watch);

/* Either may be NULL: a job has an entry while anything of it is on its host, and an arrival once
 * its run is here. The row copies both. */
void tl_queue_row_show(TlQueueRow *self, const TlQueueEntry *entry, const TlArrival *arrival);

const TlQueueEntry *tl_queue_row_get_entry(TlQueueRow *self);
const TlArrival *tl_queue_row_get_arrival(TlQueueRow *self);
