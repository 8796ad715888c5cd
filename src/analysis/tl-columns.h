/* The columns of a table of TlFlatRow: their names, values, order and CSV. */
#pragma once

#include "tl-flat.h"

typedef enum {
    TL_COLUMN_NAME,
    TL_COLUMN_SELF,
    TL_COLUMN_INCLUSIVE,
    TL_COLUMN_CALLS,
    TL_COLUMN_CHILD_CALLS,
    TL_COLUMN_PER_CALL,
    TL_N_COLUMNS,
} TlColumn;

/* What the rows of one table are about. */
typedef struct {
    const TlCosts *costs;
    TlGrouping grouping;
} TlRowKind;

/* Ids are "function", "class", "namespace", "file" and "module". */
gboolean tl_grouping_from_id(const char *id, TlGrouping *grouping);
const char *tl_grouping_get_id(TlGrouping grouping);

const char *tl_column_get_title(TlColumn column, TlGrouping grouping);

/* NAN where it is unknown. */
double tl_column_get_value(TlColumn column, const TlFlatRow *row);

/* As people read it, with the mark of an estimate. `as_share` applies to self and inclusive. */
char *tl_column_format(TlColumn column, const TlFlatRow *row, const TlCosts *costs,
                       gboolean as_share);

/* The brief name of a function, or a file's without its folder. It may be in any encoding. */
const char *tl_row_get_brief_name(const TlFlatRow *row, TlRowKind kind);
/* NULL for the group of functions that have no class, namespace, file or module. */
const char *tl_row_get_whole_name(const TlFlatRow *row, TlRowKind kind);

/* Sorts pointers to rows. Ties keep their order, and unknown values come last. */
void tl_rows_sort(const TlFlatRow **rows, guint32 count, TlRowKind kind, TlColumn column,
                  gboolean rising);

/* These leave the record open, for more fields. */
void tl_columns_add_csv_header(GString *csv);
void tl_columns_add_csv_row(GString *csv, const TlFlatRow *row, TlRowKind kind);
