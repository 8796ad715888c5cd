/* The commands that a window offers at this moment, read from its menus, its buttons and the sheet
 * of shortcuts. So there is no list of them to keep in step. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    char *label;
    char *context;         /* its menu or tool; may be "" */
    char *keys;            /* as people read them; or NULL */
    GString *other_labels; /* under which it is found too, between line breaks */

    GWeakRef widget; /* which has the action */
    char *action;
    GVariant *target;
} TlFinderCommand;

/* TlFinderCommand pointers, without those that are disabled and without the action `own`. */
GPtrArray *tl_finder_commands_list(GtkWindow *window, const char *own);

void tl_finder_command_activate(TlFinderCommand *self);
