/* Where the columns of a cost list lie. Its header and its rows share this. */
#pragma once

#include "tl-outline-model.h"

#include <gtk/gtk.h>

typedef struct {
    int x;
    int width; /* 0 if it is hidden */
} TlColumnSpan;

typedef struct {
    TlOutlineModel *model;
    gboolean as_shares;
    PangoLayout *layout; /* for one row at a time */
    int row_height;

    TlColumnSpan spans[TL_N_COLUMNS];
    TlColumnSpan source; /* file and line, where there is room */
    gboolean has_expanders;
    guint32 base_depth; /* of the lines that are not indented */
    double indent;      /* for each further level */
} TlCostColumns;

/* Takes up the font of `list`. */
void tl_cost_columns_set_font(TlCostColumns *self, GtkWidget *list);

/* Hides the columns that have no values, and then the least needed until names have room. */
void tl_cost_columns_arrange(TlCostColumns *self, int width);

/* Indents so that the lines in view keep room for their names, however deep they lie. Returns
 * whether that moved them. */
gboolean tl_cost_columns_fit_indent(TlCostColumns *self, double top, double height);

gboolean tl_cost_columns_has_values(const TlCostColumns *self, TlColumn column);
