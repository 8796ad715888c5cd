/* Who called whom in a run, by symbol. Library functions that the query hides are bridged, so that
 * what they called stays connected. A virtual call passes through its dispatch. */
#pragma once

#include "tl-graph-source.h"
#include "tl-tally.h"

typedef struct TlMeasuredCall TlMeasuredCall;

typedef struct {
    guint64 id; /* as in TlVertex */
    const TlSymbol *symbol;
    TlVertexFlags flags;
    TlFunctionId function; /* the costliest that it stands for */
    TlTally tally;
    double called_back;     /* of a library function: its part that the user's code took */
    GArray *entry_nodes;    /* where a thread starts with it; NULL if none does */
    gboolean leads_to_main; /* it is the entry of the thread that runs main */
    TlMeasuredCall *first[TL_N_WAYS];
} TlMeasured;

struct TlMeasuredCall {
    TlMeasured *ends[TL_N_WAYS]; /* the callee, and the caller */
    TlMeasuredCall *next[TL_N_WAYS];
    TlTally tally;
    GArray *nodes;      /* of the profile, rising */
    gboolean is_direct; /* at least once */
};

typedef struct {
    const TlCosts *costs;
    TlLibraries libraries; /* all of them, if the user's code was not measured */
    GHashTable *by_id;
    GPtrArray *entries; /* of TlMeasured */
    GPtrArray *calls;
} TlMeasuredCalls;

/* It is empty if the query has no costs. The query must outlive it. */
TlMeasuredCalls *tl_measured_calls_new(const TlGraphQuery *query);
void tl_measured_calls_free(TlMeasuredCalls *self);

/* NULL if it was not measured. */
const TlMeasured *tl_measured_calls_find(const TlMeasuredCalls *self, guint64 id);
TlFigures tl_measured_calls_weigh(const TlMeasuredCalls *self, const TlTally *tally);

/* Sums those of `nodes` that lie in or under one of `within`, which is NULL for all, and adds the
 * outermost of them to `outermost`. All three hold rising nodes of the profile. */
TlFigures tl_measured_calls_weigh_part(const TlMeasuredCalls *self, const GArray *nodes,
                                       const GArray *within, GArray *outermost);

/* Whether a function is shown where the user's code calls it. */
gboolean tl_measured_calls_shows(const TlMeasuredCalls *self, const TlSymbol *symbol);
