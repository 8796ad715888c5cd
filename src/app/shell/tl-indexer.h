/* Keeps a project's source index up to date in the background, and the bus's selection on the
 * latest one.
 *
 * Signals:
 *   changed ()  of its state
 */
#pragma once

#include "tl-bus.h"
#include "tl-project.h"

typedef struct {
    gboolean is_working;
    gboolean is_stopped; /* by the user, until tl_indexer_resume() */
    guint n_done;
    guint n_units;
    TlIndex *index; /* the latest; NULL until it is opened */
    GError *error;  /* why the last update failed */
} TlIndexerState;

#define TL_TYPE_INDEXER (tl_indexer_get_type())
G_DECLARE_FINAL_TYPE(TlIndexer, tl_indexer, TL, INDEXER, GObject)

/* Starts at once. */
TlIndexer *tl_indexer_new(TlProject *project, TlBus *bus);

const TlIndexerState *tl_indexer_get_state(TlIndexer *self);

/* Files may have changed. */
void tl_indexer_request(TlIndexer *self);
/* The user looks at this file, so it is indexed even if no build has it. */
void tl_indexer_add_file(TlIndexer *self, const char *file);

void tl_indexer_stop(TlIndexer *self);
void tl_indexer_resume(TlIndexer *self);
