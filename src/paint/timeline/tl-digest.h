/* What all the tracks within a container add up to, column by column. Tracks are added a few at a
 * time and in a spread order, so that a digest is a fair sample long before it is whole. */
#pragma once

#include "tl-course.h"
#include "tl-legend.h"
#include "tl-tree.h"

enum {
    TL_DIGEST_SIZE = 6
};

/* Weights count in tracks: one that is in a value for half of the column gives 0.5. */
typedef struct {
    guint32 values[TL_DIGEST_SIZE];
    float weights[TL_DIGEST_SIZE]; /* 0 where there is no value */
    float total;                   /* with the values that have no place */
    float refused;                 /* the weight that found no place since one last did */
    guint32 rare_value;
    float rare_length; /* 0 unless a state far longer than usual is here */
} TlDigestCell;

typedef struct {
    const TlTrace *trace;
    TlKind kind;  /* states if there are any; else the variable that changes most; else events */
    guint32 type; /* of a variable */
    GArray *tracks;
    guint32 stride;

    TlTimeAxis axis;
    guint32 n_added;
    TlDigestCell *cells;
    TlBounds *sums; /* of a variable, in place of `cells` */
    guint32 left;   /* the columns in which it has any value */
    guint32 right;
} TlDigest;

/* Working memory, with room for one of each a column. */
typedef struct {
    TlSweep *sweep;
    TlSpan *spans;
    TlStretch *stretches;
} TlColumnMemory;

/* Of the types that `legend` shows, in the containers that the filter of `tree` keeps, if any. */
TlDigest *tl_digest_new(const TlLegend *legend, const TlTree *tree, guint32 container);
void tl_digest_free(TlDigest *self);

/* Starts anew if `axis` has changed. Adds one track, and more until `deadline`, which is of the
 * monotonic clock. Returns whether it is whole. */
gboolean tl_digest_refine(TlDigest *self, TlTimeAxis axis, const TlColumnMemory *scratch,
                          gint64 deadline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDigest, tl_digest_free)
