/* Shows how far slow work has come, with a Cancel button. It appears only if the work takes more
 * than a moment. */
#pragma once

#include "tl-meter.h"

#include <adwaita.h>

#define TL_TYPE_PROGRESS_WINDOW (tl_progress_window_get_type())
G_DECLARE_FINAL_TYPE(TlProgressWindow, tl_progress_window, TL, PROGRESS_WINDOW, AdwWindow)

/* Closing it cancels the meter. */
TlProgressWindow *tl_progress_window_new(GtkApplication *application, const char *title,
                                         TlMeter *meter);

/* Destroys it. The meter must live until then. */
void tl_progress_window_end(TlProgressWindow *self);
