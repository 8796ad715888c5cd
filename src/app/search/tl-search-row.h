/* Shows a search result: a file with its count, or a line with its match marked. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *tl_search_row_new(void);

/* `item` holds a TlSearchResult, or is NULL. Paths are shown from `folder` on. */
void tl_search_row_show(GtkWidget *row, GtkTreeListRow *item, const char *folder);
