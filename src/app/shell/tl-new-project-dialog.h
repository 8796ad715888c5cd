/* New Project: asks for a name, a place and a language, and opens the result. */
#pragma once

#include "tl-form-dialog.h"

#define TL_TYPE_NEW_PROJECT_DIALOG (tl_new_project_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlNewProjectDialog, tl_new_project_dialog, TL, NEW_PROJECT_DIALOG,
                     TlFormDialog)

void tl_new_project_dialog_show(GtkWindow *parent);
