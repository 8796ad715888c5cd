/* Profile a Program: records any executable, in a window that keeps its runs. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-settings.h"

#define TL_TYPE_PROGRAM_DIALOG (tl_program_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlProgramDialog, tl_program_dialog, TL, PROGRAM_DIALOG, TlFormDialog)

void tl_program_dialog_show(GtkWindow *parent, const TlSettings *settings);
