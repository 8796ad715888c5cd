/* A button that fills an entry row from a file chooser. */
#pragma once

#include <adwaita.h>

/* Adds it to `row`. Paths inside `base`, which may be NULL, are written relative to it. */
void tl_path_button_add(AdwEntryRow *row, GtkFileChooserAction action, const char *title,
                        const char *base);

/* The row's text, with a leading "~/" expanded as a shell would. */
char *tl_path_button_dup_path(AdwEntryRow *row);
