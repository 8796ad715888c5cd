/* The rows that a tree of containers makes, with their heights added up, so that the row at any
 * place is found by bisection. */
#pragma once

#include "tl-legend.h"
#include "tl-tree.h"

typedef enum {
    TL_ROW_BARE, /* a container with nothing of its own to show */
    TL_ROW_TRACK,
    TL_ROW_SUMMARY, /* of all the tracks within a folded container */
} TlRowKind;

typedef struct {
    gint64 top;
    int height;
    int lane_height;
    guint32 n_lanes;
    guint32 container;
    guint32 head; /* `container`, or the first of a chain of empty ones that lead only to it */
    guint32 track;
    TlRowKind kind;
    guint16 indent;
    guint is_first : 1; /* of its container, so it bears the name */
    guint is_only : 1;
    guint can_fold : 1;
    guint is_folded : 1;
    guint is_merged : 1; /* one lane shows the innermost states of several */
} TlRow;

typedef struct {
    const TlTrace *trace;
    const TlLegend *legend;
    const TlTree *tree;
    gboolean is_compact; /* nested states take one lane */

    GArray *all;
    guint32 n_pinned;      /* they come first */
    guint32 *of_container; /* its first row, or the one it is folded into; or TL_NO_ID */
    gint64 height;
} TlRows;

TlRows *tl_rows_new(const TlTree *tree, const TlLegend *legend);
void tl_rows_free(TlRows *self);

/* Lists the rows anew, after a change of the tree or legend. They must then be measured. */
void tl_rows_list(TlRows *self);

/* `unit` is the height of a usual lane, and `line` that of a line of text. Returns `height`. */
gint64 tl_rows_measure(TlRows *self, int unit, int line);

static inline const TlRow *tl_rows_get(const TlRows *self, guint32 index) {
    return &g_array_index(self->all, TlRow, index);
}

/* The number of rows if `y` lies below them all. */
guint32 tl_rows_find(const TlRows *self, gint64 y);
/* TL_NO_ID if it has no row of its own. */
guint32 tl_rows_find_track(const TlRows *self, guint32 track);

/* The sibling that is shown next (1) or before (-1), or `container` itself if there is none. */
guint32 tl_rows_find_sibling(const TlRows *self, guint32 container, int direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlRows, tl_rows_free)
