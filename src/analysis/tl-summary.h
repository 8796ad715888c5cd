/* Every metric of one part of a program, and its spread over the run's locations. */
#pragma once

#include "tl-costs.h"

typedef enum {

    TL_PART_FUNCTION,
    TL_PART_PATH, /* a node, and those that differ from it only in the lines of the calls */
    TL_PART_CLASS,
    TL_PART_FILE,
    TL_PART_FUNCTIONS,
} TlPartKind;

typedef struct {
    TlPartKind kind;
    guint32 id;       /* the function or node */
    const char *name; /* the class or file */
    const TlFunctionId *functions;
    guint n_functions;
} TlPart;

typedef struct {
    double self;
    double inclusive; /* recursion counts once */

} TlSum;

typedef struct {
    TlSum *by_metric;   /* over the locations of the costs */
    TlSum *by_location; /* the metric of the costs, on every location of the run */

    /* Of the part's nodes that have a cost or calls. */
    TlNodeFlags flags;    /* set on any */
    gboolean has_sampled; /* one that is neither counted nor inlined */
} TlSummary;

TlSummary *tl_summary_new(const TlCosts *costs, TlPart part);
void tl_summary_free(TlSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSummary, tl_summary_free)
