/* The files and options of a generated Makefile.
 *
 * Signals:
 *   generated   the Makefile is written, and the dialog is about to close
 */
#pragma once

#include "tl-form-dialog.h"
#include "tl-project.h"

#define TL_TYPE_MAKEFILE_DIALOG (tl_makefile_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlMakefileDialog, tl_makefile_dialog, TL, MAKEFILE_DIALOG, TlFormDialog)

TlMakefileDialog *tl_makefile_dialog_show(GtkWindow *parent, TlProject *project);
