/* CSV as in RFC 4180, the same in every locale. Each function adds one field to the open record. */
#pragma once

#include <glib.h>

/* Text that a spreadsheet would take for a formula gets a leading apostrophe. NULL is empty. */
void tl_csv_add_text(GString *csv, const char *text);

/* NAN is empty. */
void tl_csv_add_number(GString *csv, double value);

/* The record must have a field. */
void tl_csv_end_record(GString *csv);

/* Whether it ends in .csv. */
gboolean tl_csv_is_path(const char *path);

/* Blocks. On failure an older file stays as it was. */
gboolean tl_csv_write(const GString *csv, const char *path, GError **error);
