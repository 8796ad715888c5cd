/* Spreads work over every core. */
#pragma once

#include <glib.h>

guint tl_workers_count(void);

/* Calls `work` once on each of `count` threads, this one among them, and waits for all. */
void tl_workers_run(guint count, void (*work)(gpointer data), gpointer data);
