/* The search box, which reaches any symbol, file or command. */
#pragma once

#include "tl-bus.h"

#include <gtk/gtk.h>

/* The window's action that shows it. */
#define TL_FINDER_ACTION "project.find-anything"

#define TL_TYPE_FINDER (tl_finder_get_type())
G_DECLARE_FINAL_TYPE(TlFinder, tl_finder, TL, FINDER, GtkPopover)

/* Opens it at the top of `content`, which fills a window and starts with its header bar. `folder`
 * is the project's, or NULL. */
void tl_finder_show(GtkWidget *content, TlBus *bus, const char *folder);

/* Whether its results are yet to follow what was typed. */
gboolean tl_finder_is_busy(TlFinder *self);
