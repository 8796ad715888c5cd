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
    double indent;       /* for each level; 0 where no line can open */
} TlCostColumns;

/* Takes up the font of `list`. */
void tl_cost_columns_set_font(TlCostColumns *self, GtkWidget *list);

/* Hides the columns that have no values, and then the least needed until names have room. */
void tl_cost_columns_arrange(TlCostColumns *self, int width);

gboolean tl_cost_columns_has_values(const TlCostColumns *self, TlColumn column);
