/* The options that one target adds to the project's. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-project.h"

#define TL_TYPE_TARGET_DIALOG (tl_target_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlTargetDialog, tl_target_dialog, TL, TARGET_DIALOG, TlFormDialog)

void tl_target_dialog_show(GtkWindow *parent, TlProject *project, const char *target);
