/* Opens a path in a window of its own, reading it off the main thread. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    TL_OPEN_ONLY,
    TL_OPEN_AND_RUN,
    TL_OPEN_AND_GENERATE, /* a project's Makefile */
} TlOpenIntent;

/* If it is open already, and no trace that has changed since, its window is raised. Success closes
 * the welcome window; failure is explained in the active window, or in a new welcome window. */
void tl_opener_open(GtkApplication *application, const char *path, TlOpenIntent intent);

/* The user's own copy of the example, which is made the first time. */
void tl_opener_open_example(GtkApplication *application);
