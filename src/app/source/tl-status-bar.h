/* Below a text: the cursor's line and column, and the file's indentation, encoding and line ends.
 */
#pragma once

#include "tl-code-view.h"

#define TL_TYPE_STATUS_BAR (tl_status_bar_get_type())
G_DECLARE_FINAL_TYPE(TlStatusBar, tl_status_bar, TL, STATUS_BAR, GtkBox)

void tl_status_bar_attach(TlStatusBar *self, TlCodeView *code);
