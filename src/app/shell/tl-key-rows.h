/* Fills and reads the rows of a form that are named after the keys of a setting: entry rows, combo
 * rows and switches, anywhere inside `form`. */
#pragma once

#include "tl-keys.h"

#include <adwaita.h>

void tl_key_rows_fill(GtkWidget *form, const TlKey *keys, gconstpointer record);
gboolean tl_key_rows_read(GtkWidget *form, const TlKey *keys, gpointer record, GError **error);
