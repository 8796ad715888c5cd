/* Edits how a project is built and run. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-project.h"

#define TL_TYPE_SETTINGS_DIALOG (tl_settings_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlSettingsDialog, tl_settings_dialog, TL, SETTINGS_DIALOG, TlFormDialog)

void tl_settings_dialog_show(GtkWindow *parent, TlProject *project);
