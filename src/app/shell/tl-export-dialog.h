/* Export As: chooses the time and the containers of a trace that go into a new Paje file. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-selection.h"

#define TL_TYPE_EXPORT_DIALOG (tl_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlExportDialog, tl_export_dialog, TL, EXPORT_DIALOG, TlFormDialog)

/* The selection's run has a trace. Its range is the one that is offered. */
void tl_export_dialog_show(GtkWindow *parent, const TlSelection *selection);
