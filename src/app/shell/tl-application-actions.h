/* The action group "app", and the keys that work in a whole window. */
#pragma once

#include <gtk/gtk.h>

void tl_application_add_actions(GtkApplication *application);
