/* The processes that stem from one, including those that have left its process group. Ninja,
 * mpirun and timeout all start such. */
#pragma once

#include <glib.h>

typedef struct TlProcessTree TlProcessTree;

/* Notes the descendants of a session's leader now, while they can still be traced to it. */
TlProcessTree *tl_process_tree_new(GPid leader);
void tl_process_tree_free(TlProcessTree *self);

/* Kills those that still live, the rest of the session, and what they have started since. */
void tl_process_tree_kill(TlProcessTree *self);
