/* The first window: ways to start, and what was opened lately. */
#pragma once

#include <adwaita.h>

#define TL_TYPE_WELCOME_WINDOW (tl_welcome_window_get_type())
G_DECLARE_FINAL_TYPE(TlWelcomeWindow, tl_welcome_window, TL, WELCOME_WINDOW, AdwApplicationWindow)

/* Raises the application's one welcome window, or makes it. */
TlWelcomeWindow *tl_welcome_window_show(GtkApplication *application);

/* NULL if it is not open. */
TlWelcomeWindow *tl_welcome_window_find(GtkApplication *application);
