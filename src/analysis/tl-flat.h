/* The flat profile: costs by function, or by a group of functions. Counted by reference. */
#pragma once

#include "tl-costs.h"

typedef enum {
    TL_GROUP_FUNCTION,
    TL_GROUP_CLASS,
    TL_GROUP_NAMESPACE,
    TL_GROUP_FILE,
    TL_GROUP_MODULE,
} TlGrouping;

typedef struct {
    TlFunctionId function; /* of a group: its member with the highest self cost */
    const char *group;     /* the class, namespace, file or module; NULL for "none" or a function */
    double self;
    double inclusive; /* recursion counts once */
    double calls;
    double child_calls;
    double counted_inclusive; /* the part of `inclusive` that belongs to `calls` */
    gboolean has_calls;       /* FALSE if it was only sampled or always inlined */
    gboolean is_inlined;      /* somewhere */
    gboolean is_estimate;
} TlFlatRow;

typedef struct {
    TlCosts *costs;
    TlGrouping grouping;
    TlFlatRow *rows; /* by falling self cost; only those with a cost or calls */
    guint32 n_rows;
    guint32 *row_of_function; /* by function id; TL_NO_ID if it has no row */
} TlFlat;

TlFlat *tl_flat_new(TlCosts *costs, TlGrouping grouping);
/* `group_ids` gives each function a group, which is a number below that of the functions. */
TlFlat *tl_flat_new_for_groups(TlCosts *costs, TlGrouping grouping, const guint32 *group_ids);
TlFlat *tl_flat_ref(TlFlat *self);
void tl_flat_unref(TlFlat *self);

/* NULL if the function has no row, or is TL_NO_ID. */
const TlFlatRow *tl_flat_find(const TlFlat *self, TlFunctionId function);

/* Where to look first: the costliest function whose source is the user's, or else the costliest
 * of all. TL_NO_ID in an empty profile. */
TlFunctionId tl_flat_find_hot_spot(const TlFlat *self);

/* The inclusive cost of one call; NAN where calls are unknown. */
double tl_flat_row_per_call(const TlFlatRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlFlat, tl_flat_unref)
