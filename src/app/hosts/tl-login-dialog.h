/* Asks for a password, or whether to trust a host's key. */
#pragma once

#include "tl-form-dialog.h"
#include "tl-prompter.h"

#define TL_TYPE_LOGIN_DIALOG (tl_login_dialog_get_type())
G_DECLARE_FINAL_TYPE(TlLoginDialog, tl_login_dialog, TL, LOGIN_DIALOG, TlFormDialog)

/* `answer` is set if the user accepts, and must last while the dialog is shown. */
GtkWindow *tl_login_dialog_new(TlPromptKind kind, const char *host, const char *prompt,
                               char **answer);
