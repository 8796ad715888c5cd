#include "tl-cost-columns.h"

#include "tl-label.h"
#include "tl-quantity.h"

#include <math.h>

enum {
    ROW_PADDING = 9,
    CELL_PADDING = 16,
    WIDEST_INDENT = 14,
    SPARE_LEVELS = 2
};

/* Of the column of names. */
#define INDENT_SHARE 0.45

/* In digits' widths. */
enum {
    NARROWEST_NAME = 32,
    NARROWEST_TREE_NAME = 40,
    LEAST_NAME = 16,
    LEAST_TREE_NAME = 30,
    ROOMY_NAME = 48,
    SOURCE_WIDTH = 22,
    BAR_GROWTH = 7
};

void tl_cost_columns_set_font(TlCostColumns *self, GtkWidget *list) {
    g_clear_object(&self->layout);
    self->layout = gtk_widget_create_pango_layout(list, NULL);
    pango_layout_get_pixel_size(self->layout, NULL, &self->row_height);
    self->row_height += ROW_PADDING;
}

gboolean tl_cost_columns_has_values(const TlCostColumns *self, TlColumn column) {
    const TlOutline *outline = tl_outline_model_get_outline(self->model);
    return column <= TL_COLUMN_INCLUSIVE ||
           (outline != NULL && tl_outline_get_ceiling(outline, column) > 0);
}

static int measure_column(const TlCostColumns *self, const TlOutline *outline, TlColumn column,
                          double digit) {
    static const double least_digits[] = {
        [TL_COLUMN_SELF] = 10.5,        [TL_COLUMN_INCLUSIVE] = 10.5, [TL_COLUMN_CALLS] = 7,
        [TL_COLUMN_CHILD_CALLS] = 11.5, [TL_COLUMN_PER_CALL] = 9.5,
    };
    const gboolean is_count = column == TL_COLUMN_CALLS || column == TL_COLUMN_CHILD_CALLS;
    const char *unit = is_count ? NULL : tl_outline_get_costs(outline)->metric->unit;
    g_autofree char *widest = tl_quantity_format(tl_outline_get_ceiling(outline, column), unit);

    if (!tl_cost_columns_has_values(self, column))
        return 0;
    return (int)fmax(least_digits[column] * digit,
                     tl_label_set_text(self->layout, widest, -1) + digit + CELL_PADDING);
}

static void drop_columns(TlCostColumns *self, const TlOutlineQuery *query, double digit) {
    static const TlColumn least_needed_first[] = {TL_COLUMN_CHILD_CALLS, TL_COLUMN_PER_CALL,
                                                  TL_COLUMN_CALLS, TL_COLUMN_INCLUSIVE};
    const gboolean is_deep = query->shape != TL_OUTLINE_TABLE && query->root == TL_NO_ID;
    const int needed[] = {
        [TL_COLUMN_INCLUSIVE] = LEAST_NAME,
        [TL_COLUMN_CALLS] = is_deep ? LEAST_TREE_NAME : LEAST_NAME,
        [TL_COLUMN_CHILD_CALLS] = is_deep ? NARROWEST_TREE_NAME : NARROWEST_NAME,
        [TL_COLUMN_PER_CALL] = is_deep ? NARROWEST_TREE_NAME : NARROWEST_NAME,
    };
    TlColumnSpan *name = &self->spans[TL_COLUMN_NAME];

    for (gsize i = 0; i < G_N_ELEMENTS(least_needed_first); i++) {
        const TlColumn column = least_needed_first[i];
        if (name->width < needed[column] * digit && column != query->sort_column) {
            name->width += self->spans[column].width;
            self->spans[column].width = 0;
        }
    }
}

static void share_spare_width(TlCostColumns *self, double digit) {
    TlColumnSpan *name = &self->spans[TL_COLUMN_NAME];

    self->source.width = 0;
    if (name->width > (ROOMY_NAME + SOURCE_WIDTH) * digit) {
        self->source.width = (int)(SOURCE_WIDTH * digit);
        name->width -= self->source.width;
    }

    const int growth = (int)CLAMP((name->width - ROOMY_NAME * digit) / 4, 0, BAR_GROWTH * digit);
    self->spans[TL_COLUMN_SELF].width += growth;
    self->spans[TL_COLUMN_INCLUSIVE].width += growth;
    name->width = MAX(name->width - 2 * growth, 1);
}

void tl_cost_columns_arrange(TlCostColumns *self, int width) {
    const TlOutline *outline = tl_outline_model_get_outline(self->model);
    if (outline == NULL)
        return;

    const TlOutlineQuery *query = tl_outline_get_query(outline);
    const double digit = tl_label_set_text(self->layout, "0000000000", -1) / 10;
    TlColumnSpan *name = &self->spans[TL_COLUMN_NAME];

    name->width = width - CELL_PADDING / 4;
    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++) {
        self->spans[column].width = measure_column(self, outline, column, digit);
        name->width -= self->spans[column].width;
    }
    drop_columns(self, query, digit);
    share_spare_width(self, digit);

    self->has_expanders = query->shape != TL_OUTLINE_TABLE || query->grouping != TL_GROUP_FUNCTION;
    self->source.x = name->width;
    int x = name->width + self->source.width;
    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++) {
        self->spans[column].x = x;
        x += self->spans[column].width;
    }
}

gboolean tl_cost_columns_fit_indent(TlCostColumns *self, double top, double height) {
    const TlOutline *outline = tl_outline_model_get_outline(self->model);
    const guint32 first = (guint32)(top / self->row_height);
    const guint32 end = (guint32)ceil((top + height) / self->row_height);
    const double room = INDENT_SHARE * self->spans[TL_COLUMN_NAME].width;
    guint32 least = G_MAXUINT32;
    guint32 most = 0;

    for (guint32 p = first; outline != NULL && p < MIN(end, tl_outline_get_n_lines(outline)); p++) {
        least = MIN(least, tl_outline_get_line(outline, p)->depth);
        most = MAX(most, tl_outline_get_line(outline, p)->depth);
    }
    if (least > most)
        return FALSE;

    /* Lines should not shift at each step of scrolling, so a fair fit stays, and a new one leaves
     * some levels to spare. */
    const guint32 base = least > SPARE_LEVELS ? least - SPARE_LEVELS : 0;
    const double indent = fmin(WIDEST_INDENT, room / (most - base + SPARE_LEVELS));
    if (least >= self->base_depth && (most - self->base_depth) * self->indent <= room &&
        self->indent >= 0.7 * indent)
        return FALSE;
    self->base_depth = base;
    self->indent = indent;
    return TRUE;
}
