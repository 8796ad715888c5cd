/* Adds a host to a project, or changes or removes one. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-project.h"

#define TL_TYPE_HOST_DIALOG (tl_host_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlHostDialog, tl_host_dialog, TL, HOST_DIALOG, TlFormDialog)

/* `host` is NULL for a new one. The host that is saved becomes the one in use. */
GtkWindow *tl_host_dialog_show(GtkWindow *parent, TlProject *project, const TlHostSettings *host);
