/* The base of dialogs that fill in a form: Cancel, one button to accept, and a line for errors.
 *
 * Properties (write-only): "form", the widget with the fields; "accept-label".
 */
#pragma once

#include <adwaita.h>

#define TL_TYPE_FORM_DIALOG (tl_form_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(TlFormDialog, tl_form_dialog, TL, FORM_DIALOG, AdwWindow)

struct _TlFormDialogClass {
    AdwWindowClass parent_class;

    /* Acts on the form. On success the dialog closes; otherwise it shows the error and stays. */
    gboolean (*accept)(TlFormDialog *self, GError **error);
};

GtkApplication *tl_form_dialog_get_application(TlFormDialog *self);
