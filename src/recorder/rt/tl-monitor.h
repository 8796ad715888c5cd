/* Samples threads while they wait, from a thread of its own, without waking them.
 *
 * The C library does not know this thread, so a single-threaded program keeps its lock-free
 * malloc and stdio. In return the thread must never call the C library. */
#pragma once

/* Call these with signals blocked. */
void tl_monitor_start(void);
void tl_monitor_stop(void);
