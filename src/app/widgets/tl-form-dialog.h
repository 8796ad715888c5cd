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

    /* Acts on the form. On success the dialog closes; otherwise it stays, and shows the error if
     * one was set. */
    gboolean (*accept)(TlFormDialog *self, GError **error);
};

/* NULL hides the last one. */
void tl_form_dialog_show_error(TlFormDialog *self, const GError *error);

GtkApplication *tl_form_dialog_get_application(TlFormDialog *self);
