/* One row of the Files panel: an expander, an icon, a name and a share of the cost. */
#pragma once

#include "tl-file-shares.h"

#include <gtk/gtk.h>

#define TL_TYPE_FILE_ROW (tl_file_row_get_type())
G_DECLARE_FINAL_TYPE(TlFileRow, tl_file_row, TL, FILE_ROW, GtkWidget)

/* The item of `row` is a TlFileNode. `row` is NULL when the widget is put aside. */
void tl_file_row_bind(TlFileRow *self, GtkTreeListRow *row);
void tl_file_row_show_share(TlFileRow *self, const TlFileShares *shares);

/* Opens or closes a folder's row, and lists the folder. */
void tl_file_row_set_expanded(GtkTreeListRow *row, gboolean expanded);
