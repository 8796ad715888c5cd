/* Asks for a change to a run of the history, and makes it off the main thread. The history then
 * signals "changed"; a failure is shown over the tool. */
#pragma once

#include "tl-history.h"
#include "tl-tool.h"

typedef enum {
    TL_RUN_EDIT_RENAME,
    TL_RUN_EDIT_ANNOTATE,
    TL_RUN_EDIT_DELETE,
} TlRunEditKind;

/* Called once a deleted run has left the bus too. */
typedef void (*TlDeletedFunc)(TlTool *tool);

void tl_run_edits_ask(TlTool *tool, TlHistory *history, const TlHistoryEntry *entry,
                      TlRunEditKind kind, TlDeletedFunc deleted);
