/* What to ask of Slurm, beside the script that it will get. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-project.h"
#include "tl-submission.h"

#define TL_TYPE_SUBMIT_DIALOG (tl_submit_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlSubmitDialog, tl_submit_dialog, TL, SUBMIT_DIALOG, TlFormDialog)

/* It changes the submission's options, and on Submit saves them in the project and sets
 * `is_submitted`. The arguments must last while it is shown. */
GtkWindow *tl_submit_dialog_new(TlProject *project, TlSubmission *submission,
                                gboolean *is_submitted);
