/* How a text is indented. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean uses_tabs;
    int width; /* of one level, in columns */
    int tab_width;
} TlIndentation;

/* A text that gives no hint gets four spaces. */
TlIndentation tl_indentation_infer(const char *text);

/* The blanks that reach a column. */
char *tl_indentation_dup_blanks(TlIndentation self, int columns);
/* How far the blanks at the start of `line` reach. */
int tl_indentation_measure(TlIndentation self, const char *line);
