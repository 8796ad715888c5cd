/* A row of a form for several lines of commands. The row's "title" names them. */
#pragma once

#include <adwaita.h>

#define TL_TYPE_LINES_ROW (tl_lines_row_get_type())
G_DECLARE_FINAL_TYPE(TlLinesRow, tl_lines_row, TL, LINES_ROW, AdwPreferencesRow)

GtkTextBuffer *tl_lines_row_get_buffer(TlLinesRow *self);
void tl_lines_row_set_text(TlLinesRow *self, const char *text);
/* Without blank space at its ends. */
char *tl_lines_row_dup_text(TlLinesRow *self);
