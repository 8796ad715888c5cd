/* Tooltips for widgets that change with each selection. */
#pragma once

#include <gtk/gtk.h>

/* Like gtk_widget_set_tooltip_text(), which waits for the X server to say where the pointer is. */
void tl_tooltip_set(GtkWidget *widget, const char *text);
