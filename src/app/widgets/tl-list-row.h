/* One line of a list of symbols, files or places. It draws itself; see tl-ink.h for why.
 *
 *   [badge] name detail          note  figure
 */
#pragma once

#include "tl-palette.h"

#include <gtk/gtk.h>

typedef enum {
    TL_LINE_NAME,    /* loses its outer qualifiers where room is short */
    TL_LINE_TEXT,    /* is cut in its middle */
    TL_LINE_HEADING, /* likewise, in bold */
    TL_LINE_CODE,    /* its badge is the number of the line */
} TlLineStyle;

/* Starts as zeros, and owns its strings. They are plain, in any encoding, and may be NULL. */
typedef struct {
    TlLineStyle style;
    char *badge;
    TlColour colour; /* of the badge; transparent for a plain one */
    char *name;
    guint mark_start; /* bytes of `name` that stand out, in TL_LINE_CODE */
    guint mark_end;
    char *detail;
    gboolean needs_detail; /* the name alone is ambiguous, so it gives up some room */
    char *note;
    gboolean needs_note;
    char *figure;
    double share;     /* the length of the bar under the figure, from 0 to 1 */
    double own_share; /* of its darker part */
    gboolean is_dim;
    gboolean is_struck;
    char *tooltip;
} TlListLine;

void tl_list_line_clear(TlListLine *line);

#define TL_TYPE_LIST_ROW (tl_list_row_get_type())
G_DECLARE_FINAL_TYPE(TlListRow, tl_list_row, TL, LIST_ROW, GtkWidget)

/* Takes the strings of `line`. */
void tl_list_row_take_line(TlListRow *self, const TlListLine *line);
