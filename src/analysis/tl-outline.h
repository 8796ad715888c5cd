/* The lines of a table or call tree as they are shown: searched, sorted, and partly opened. Only
 * one thread may use an outline at a time. */
#pragma once

#include "tl-call-tree.h"
#include "tl-columns.h"

typedef enum {
    TL_OUTLINE_TABLE,
    TL_OUTLINE_TOP_DOWN,
    TL_OUTLINE_BOTTOM_UP,
} TlOutlineShape;

typedef struct {
    TlOutlineShape shape;
    TlGrouping grouping; /* of a table */
    TlFunctionId root;   /* of a tree: see tl_call_tree_new() */
    TlColumn sort_column;
    gboolean rising;
} TlOutlineQuery;

typedef struct {
    const TlFlatRow *row;
    guint32 depth; /* from 0 */
    guint8 is_group;
    guint8 can_open;
    guint8 is_open;
    guint8 shows_all; /* it matches the search, or lies under a line that does */
} TlOutlineLine;

/* Lines that appeared. */
typedef struct {
    guint32 position;
    guint32 count;
} TlOutlineSpan;

typedef struct TlOutline TlOutline;

/* `functions` is the flat profile by function; `search` may be NULL. */
TlOutline *tl_outline_new(TlFlat *functions, const TlOutlineQuery *query, const char *search);
TlOutline *tl_outline_ref(TlOutline *self);
void tl_outline_unref(TlOutline *self);

const TlOutlineQuery *tl_outline_get_query(const TlOutline *self);
const TlCosts *tl_outline_get_costs(const TlOutline *self);
guint32 tl_outline_get_n_lines(const TlOutline *self);
const TlOutlineLine *tl_outline_get_line(const TlOutline *self, guint32 position);
TlRowKind tl_outline_get_kind(const TlOutline *self, const TlOutlineLine *line);

/* The node of a line that stands for one call path, or else TL_NO_ID. */
TlNodeId tl_outline_get_path(const TlOutline *self, const TlOutlineLine *line);

/* No line exceeds it, opened or not. NAN if no line has a value in the column. */
double tl_outline_get_ceiling(const TlOutline *self, TlColumn column);

/* These return how many lines appeared or vanished after `position`. */
guint32 tl_outline_open(TlOutline *self, guint32 position);
guint32 tl_outline_close(TlOutline *self, guint32 position);

/* Opens the way to a function, on `path` unless that is TL_NO_ID, and returns its position or
 * TL_NO_ID. A closed group stands for its members, and stays closed. */
guint32 tl_outline_reveal(TlOutline *self, TlFunctionId function, TlNodeId path,
                          TlOutlineSpan *opened);

/* A copy of the lines, for tl_outline_add_csv(). */
GArray *tl_outline_dup_lines(const TlOutline *self);

/* Adds a record a line, after a header if `csv` is empty. Groups and trees have the further field
 * "depth", and the trees of one function have "relation". It reads nothing that changes, so it
 * may run while another thread uses the outline. */
void tl_outline_add_csv(const TlOutline *self, const GArray *lines, GString *csv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlOutline, tl_outline_unref)
