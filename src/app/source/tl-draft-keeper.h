/* Keeps a draft of each document for as long as it has unsaved edits.
 *
 * Signals:
 *   failed (const char *message)  once, until a draft could be written again
 */
#pragma once

#include "tl-document.h"
#include "tl-drafts.h"

#define TL_TYPE_DRAFT_KEEPER (tl_draft_keeper_get_type())
G_DECLARE_FINAL_TYPE(TlDraftKeeper, tl_draft_keeper, TL, DRAFT_KEEPER, GObject)

/* Takes `drafts`. Disposing of it waits until all is on the disk. */
TlDraftKeeper *tl_draft_keeper_new(TlDrafts *drafts);

/* `name` is that of the draft which the document came from, or NULL. */
void tl_draft_keeper_watch(TlDraftKeeper *self, TlDocument *document, const char *name);
