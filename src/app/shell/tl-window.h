/* The window of a project, a program or a recorded file. */
#pragma once

#include "tl-workspace.h"

#include <adwaita.h>

#define TL_TYPE_WINDOW (tl_window_get_type())
G_DECLARE_FINAL_TYPE(TlWindow, tl_window, TL, WINDOW, AdwApplicationWindow)

/* Takes `selection`, which is what it shows first. */
TlWindow *tl_window_new(GtkApplication *application, TlWorkspace *workspace,
                        TlSelection *selection);

const TlWorkspace *tl_window_get_workspace(TlWindow *self);
