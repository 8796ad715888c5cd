/* The links of a trace, by sender and receiver. Where containers are many, neighbours share a bin,
 * so its size follows the picture's. It is counted by reference and never changes. */
#pragma once

#include "tl-run.h"
#include "tl-traffic.h"

#include <gio/gio.h>

enum {
    TL_MATRIX_MOST_BINS = 512
};

typedef enum {
    TL_SENDERS,
    TL_RECEIVERS,
    TL_N_SIDES
} TlSide;

/* A square part of the matrix, counted in members. All zeros is the whole. */
typedef struct {
    guint32 first[TL_N_SIDES];
    guint32 count;
} TlMatrixPart;

typedef struct {
    TlLinkFilter filter;
    TlMatrixPart part;
    guint32 most_bins; /* on a side; at least 1 */
} TlMatrixQuery;

typedef struct {
    TlRun *run;
    const TlTrace *trace;
    TlLinkFilter filter;

    /* Both sides list every container of a type that the links may join, in preorder, so the
     * diagonal is a container's links to itself, and a silent one keeps its place. */
    guint32 *members;
    guint32 n_members;

    TlMatrixPart part; /* as asked for, moved to lie within the whole */
    guint32 bin_size;  /* a power of two */
    guint32 n_bins;
    TlTraffic *cells;   /* by the sender's bin, then the receiver's */
    TlTraffic total;    /* of the cells */
    gboolean has_sizes; /* on any link that the filter takes */
} TlMatrix;

/* Blocks. The run has a trace. NULL if it was cancelled. */
TlMatrix *tl_matrix_new(TlRun *run, const TlMatrixQuery *query, GCancellable *cancellable);
TlMatrix *tl_matrix_ref(TlMatrix *self);
void tl_matrix_unref(TlMatrix *self);

guint32 tl_matrix_choose_bin_size(guint32 n_members, guint32 most_bins);

const TlTraffic *tl_matrix_get_cell(const TlMatrix *self, guint32 row, guint32 column);

/* The members in a bin, as the ids of containers. */
const guint32 *tl_matrix_get_bin(const TlMatrix *self, TlSide side, guint32 bin, guint32 *count);
/* "rank 3", or "rank 0 – rank 7"; valid UTF-8. */
char *tl_matrix_dup_bin_name(const TlMatrix *self, TlSide side, guint32 bin);
/* Those of a bin's members, and of all that lies within or between them. */
TlLocationRange tl_matrix_find_locations(const TlMatrix *self, TlSide side, guint32 bin);

/* The part with `count` members a side, in which the cell stays where it is. */
TlMatrixPart tl_matrix_zoom(const TlMatrix *self, guint32 row, guint32 column, guint32 count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlMatrix, tl_matrix_unref)
