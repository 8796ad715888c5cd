/* Lets worker threads put dialogs to the user and wait for the answer: for a login, and before a
 * job goes to Slurm. Once its window is gone, every question is declined.
 *
 * Signals:
 *   told (const char *text)   a connection's notice; on the main thread
 */
#pragma once

#include "tl-remote-run.h"

#include <gtk/gtk.h>

#define TL_TYPE_ASKER (tl_asker_get_type())
G_DECLARE_FINAL_TYPE(TlAsker, tl_asker, TL, ASKER, GObject)

TlAsker *tl_asker_new(GtkWindow *parent, TlProject *project);

/* The caller keeps the asker alive while it uses these. */
TlDialogue tl_asker_get_dialogue(TlAsker *self);
/* NULL gives options for a job that never leaves this computer. */
TlRemoteOptions tl_asker_get_options(TlAsker *self);

/* The window is closing: jobs on other hosts are to be left running. */
void tl_asker_leave(TlAsker *self);
