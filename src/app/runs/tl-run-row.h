/* How a run of the history looks: as a row of the Runs panel, and as a card. */
#pragma once

#include "tl-history.h"

#include <gtk/gtk.h>

#define TL_TYPE_RUN_ROW (tl_run_row_get_type())
G_DECLARE_FINAL_TYPE(TlRunRow, tl_run_row, TL, RUN_ROW, GtkBox)

void tl_run_row_show(TlRunRow *self, const TlHistoryEntry *entry);

/* Its name, or else its number. */
char *tl_run_row_dup_title(const TlHistoryEntry *entry);
GtkWidget *tl_run_row_new_card(const TlHistoryEntry *entry);
