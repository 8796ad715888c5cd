/* Finds states, events and links by the names of their values. */
#pragma once

#include "tl-item.h"
#include "tl-rows.h"
#include "tl-run.h"

/* These give a byte for each value of the trace, which is 1 for those that are meant. */

/* Those that are shown and whose names hold `text`, in any case. */
GBytes *tl_search_match_text(const TlLegend *legend, const char *text);
GBytes *tl_search_match_function(TlRun *run, TlFunctionId function);

/* How often those values occur in the whole trace. */
guint64 tl_search_count(const TlTrace *trace, GBytes *values);

/* It keeps what it needs of the rows, so it can run on another thread. */
typedef struct TlSearch TlSearch;

/* Looks in the containers that are not filtered out, folded or not. */
TlSearch *tl_search_new(TlRun *run, const TlRows *rows, GBytes *values);
void tl_search_free(TlSearch *self);

/* The next (1) or previous (-1) match by its start, from `item` or, if that is not set, from
 * `time`. It wraps around, and gives no item only if nothing matches. It may read the whole trace.
 */
TlItem tl_search_step(const TlSearch *self, TlItem item, double time, int direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSearch, tl_search_free)
