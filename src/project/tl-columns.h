/* The columns of a source line. gcc 11 and later count cells on a screen, with tab stops and wide
 * letters; other compilers count bytes. */
#pragma once

#include <glib.h>

/* Keeps the last file that it read. Start with all zero. */
typedef struct {
    char *file;
    char *text;
    const char *cursor; /* the start of a line of the text */
    guint cursor_line;
} TlLineCache;

void tl_line_cache_clear(TlLineCache *self);
/* Without its line break and the blanks before that; NULL if there is no such line. */
char *tl_line_cache_dup_line(TlLineCache *self, const char *file, guint line);

guint tl_columns_count_cells(const char *line);
/* Both count from 1. */
guint tl_columns_cell_to_byte(const char *line, guint cell);
