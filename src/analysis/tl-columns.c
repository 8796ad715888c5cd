#include "tl-columns.h"

#include "tl-csv.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct {
    const char *id;
    const char *title;
    const char *none;
} groupings[] = {
    [TL_GROUP_FUNCTION] = {"function", N_("Function"), NULL},
    [TL_GROUP_CLASS] = {"class", N_("Class"), N_("(no class)")},
    [TL_GROUP_NAMESPACE] = {"namespace", N_("Namespace"), N_("(no namespace)")},
    [TL_GROUP_FILE] = {"file", N_("File"), N_("(unknown file)")},
    [TL_GROUP_MODULE] = {"module", N_("Module"), N_("(unknown module)")},
};

gboolean tl_grouping_from_id(const char *id, TlGrouping *grouping) {
    for (gsize i = 0; i < G_N_ELEMENTS(groupings); i++) {
        if (g_str_equal(id, groupings[i].id)) {
            *grouping = (TlGrouping)i;
            return TRUE;
        }
    }
    return FALSE;
}

const char *tl_grouping_get_id(TlGrouping grouping) {
    return groupings[grouping].id;
}

const char *tl_column_get_title(TlColumn column, TlGrouping grouping) {
    static const char *const titles[] = {
        [TL_COLUMN_SELF] = N_("Self"),         [TL_COLUMN_INCLUSIVE] = N_("Inclusive"),
        [TL_COLUMN_CALLS] = N_("Calls"),       [TL_COLUMN_CHILD_CALLS] = N_("Child Calls"),
        [TL_COLUMN_PER_CALL] = N_("Per Call"),
    };
    return _(column == TL_COLUMN_NAME ? groupings[grouping].title : titles[column]);
}

double tl_column_get_value(TlColumn column, const TlFlatRow *row) {
    switch (column) {
    case TL_COLUMN_SELF:
        return row->self;
    case TL_COLUMN_INCLUSIVE:
        return row->inclusive;
    case TL_COLUMN_CALLS:
        return row->has_calls ? row->calls : NAN;
    case TL_COLUMN_CHILD_CALLS:
        return row->has_calls || row->child_calls > 0 ? row->child_calls : NAN;
    case TL_COLUMN_PER_CALL:
        return tl_flat_row_per_call(row);
    default:
        return NAN;
    }
}

char *tl_column_format(TlColumn column, const TlFlatRow *row, const TlCosts *costs,
                       gboolean as_share) {
    const double value = tl_column_get_value(column, row);

    if (column == TL_COLUMN_CALLS || column == TL_COLUMN_CHILD_CALLS || isnan(value))
        return tl_quantity_format(value, NULL);
    g_autofree char *text = as_share && column != TL_COLUMN_PER_CALL
                                ? tl_quantity_format_share(value, costs->total)
                                : tl_quantity_format(value, costs->metric->unit);
    return g_strconcat(row->is_estimate && value != 0 ? TL_ESTIMATE_SIGN : "", text, NULL);
}

const char *tl_row_get_brief_name(const TlFlatRow *row, TlRowKind kind) {
    if (kind.grouping == TL_GROUP_FUNCTION)
        return tl_symbols_get_function(kind.costs->symbols, row->function)->brief;
    if (row->group == NULL)
        return _(groupings[kind.grouping].none);

    const gboolean is_path = kind.grouping == TL_GROUP_FILE || kind.grouping == TL_GROUP_MODULE;
    const char *slash = is_path ? strrchr(row->group, '/') : NULL;
    return slash != NULL ? slash + 1 : row->group;
}

const char *tl_row_get_whole_name(const TlFlatRow *row, TlRowKind kind) {
    if (kind.grouping == TL_GROUP_FUNCTION)
        return tl_symbols_get_function(kind.costs->symbols, row->function)->name;
    return row->group;
}

/* Keys sit beside their rows, so that comparing chases no pointer to a number. */
typedef struct {
    double number;
    const char *name;
    const TlFlatRow *row;
} SortKey;

static int compare_keys(gconstpointer left, gconstpointer right, gpointer user_data) {
    const SortKey *a = left;
    const SortKey *b = right;
    const int *sign = user_data;

    if (a->name != NULL)
        return *sign * g_ascii_strcasecmp(a->name, b->name);
    if (isnan(a->number) || isnan(b->number))
        return !!isnan(a->number) - !!isnan(b->number);
    return *sign * ((a->number > b->number) - (a->number < b->number));
}

void tl_rows_sort(const TlFlatRow **rows, guint32 count, TlRowKind kind, TlColumn column,
                  gboolean rising) {
    g_autoptr(GArray) keys = g_array_sized_new(FALSE, FALSE, sizeof(SortKey), count);
    int sign = rising ? 1 : -1;

    for (guint32 r = 0; r < count; r++) {
        const SortKey key = {tl_column_get_value(column, rows[r]),
                             column == TL_COLUMN_NAME ? tl_row_get_brief_name(rows[r], kind) : NULL,
                             rows[r]};
        g_array_append_val(keys, key);
    }
    g_array_sort_with_data(keys, compare_keys, &sign);
    for (guint32 r = 0; r < count; r++)
        rows[r] = g_array_index(keys, SortKey, r).row;
}

void tl_columns_add_csv_header(GString *csv) {
    static const char *const names[] = {"name",  "file",        "line",     "self", "inclusive",
                                        "calls", "child_calls", "per_call", "unit", "estimate"};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        tl_csv_add_text(csv, names[i]);
}

void tl_columns_add_csv_row(GString *csv, const TlFlatRow *row, TlRowKind kind) {
    const TlFunction *function = tl_symbols_get_function(kind.costs->symbols, row->function);
    const char *file = kind.grouping == TL_GROUP_FUNCTION ? function->file : NULL;

    tl_csv_add_text(csv, tl_row_get_whole_name(row, kind));
    tl_csv_add_text(csv, file);
    tl_csv_add_number(csv, file != NULL ? (double)function->line : NAN);
    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++)
        tl_csv_add_number(csv, tl_column_get_value(column, row));
    tl_csv_add_text(csv, kind.costs->metric->unit);
    tl_csv_add_text(csv, row->is_estimate ? "true" : "false");
}
