/* A window for tabs that were taken out of a project's window. */
#pragma once

#include <adwaita.h>
#include <libpanel.h>

#define TL_TYPE_DETACHED_WINDOW (tl_detached_window_get_type())
G_DECLARE_FINAL_TYPE(TlDetachedWindow, tl_detached_window, TL, DETACHED_WINDOW,
                     AdwApplicationWindow)

TlDetachedWindow *tl_detached_window_new(GtkWindow *project_window);

PanelGrid *tl_detached_window_get_grid(TlDetachedWindow *self);
