/* Tells the waits that hold a program up from those of threads that have nothing to do.
 *
 * A thread is a worker if it leads its process or is on a CPU for a tenth of its life; the rest
 * are helpers. These waits count, and all others are idle:
 * - a worker's sleeps, input and output;
 * - a helper's, while every worker is waiting for a peer;
 * - waits for a lock, unless a helper is parked on one for most of its life;
 * - a leader's waits for a peer, while every thread is waiting for one. */
#pragma once

#include "tl-raw-observations.h"

/* Sets the idle share of each wait. `start` and `end` span the run, since the Unix epoch. */
void tl_mark_idle_waits(GArray *threads, guint64 start, guint64 end);
