/* Which parts of a line an edit has left alone, so that the names in them mean what they meant.
 * Offsets count characters. */
#pragma once

#include <glib.h>

typedef struct {
    int head_end;   /* nothing has changed before this... */
    int tail_start; /* ...nor from this offset of the old line on... */
    int shift;      /* ...where all has moved by this much */
} TlLineEdit;

TlLineEdit tl_line_edit_between(const char *old_line, const char *new_line);

/* Where a stretch of the old line starts now; -1 if the edit has touched it. */
int tl_line_edit_move(const TlLineEdit *self, int start, int length);

gboolean tl_is_name_character(gunichar character);
