/* Gives a window's Back and Forward to the side buttons of the mouse. */
#pragma once

#include <gtk/gtk.h>

void tl_history_buttons_attach(GtkWidget *window);
