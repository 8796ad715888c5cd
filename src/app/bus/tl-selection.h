/* What is selected at one moment. A selection never changes: each tl_selection_with_*() returns a
 * new one, so history, pinned tools and worker threads can simply keep a reference. */
#pragma once

#include "tl-code.h"
#include "tl-flat.h"
#include "tl-item.h"
#include "tl-spot.h"

typedef enum {
    TL_SELECTED_RUN = 1 << 0,
    TL_SELECTED_METRIC = 1 << 1,
    TL_SELECTED_LOCATIONS = 1 << 2,
    TL_SELECTED_FUNCTION = 1 << 3,
    TL_SELECTED_PATH = 1 << 4,
    TL_SELECTED_CLASS = 1 << 5,
    TL_SELECTED_SOURCE = 1 << 6,
    TL_SELECTED_RANGE = 1 << 7,
    TL_SELECTED_ITEM = 1 << 8,
    TL_SELECTED_COLOURS = 1 << 9, /* no part of a selection; see tl_bus_recolour() */
    TL_SELECTED_SYMBOL = 1 << 10,
    TL_SELECTED_CODE = 1 << 11, /* the index or the run: symbols from before are gone */
    TL_SELECTED_COSTS =
        TL_SELECTED_RUN | TL_SELECTED_METRIC | TL_SELECTED_LOCATIONS | TL_SELECTED_RANGE,
    TL_SELECTED_ALL = (1 << 12) - 1,
} TlSelectedParts;

typedef struct {
    TlRun *run;        /* NULL before the first run */
    TlCosts *costs;    /* holds the metric and the locations; NULL without a profile */
    TlFlat *flat;      /* of `costs`, by function */
    TlCode *code;      /* never NULL */
    TlSymbolId symbol; /* that of `function` or of the class; or any other, or 0 */
    TlFunctionId function;
    TlNodeId path;          /* a node of `function`, when it was picked on one call path */
    const char *class_name; /* from the run's symbols, when a class was picked as such */
    char *file;             /* the source position; NULL if there is none */
    guint32 line;           /* from 1; 0 if only the file was picked */
    TlSpot spot;            /* within that line, if a place was picked as such */
    TlTimeRange range;      /* of the run's trace, which `costs` then covers; empty for all time */
    TlItem item;
} TlSelection;

TlSelection *tl_selection_new(void);
TlSelection *tl_selection_ref(TlSelection *self);
void tl_selection_unref(TlSelection *self);

/* The parts that differ. A new run counts as a change of every part but the source position. */
TlSelectedParts tl_selection_diff(const TlSelection *a, const TlSelection *b);

/* NULL if no function is selected. */
const TlFunction *tl_selection_get_function(const TlSelection *self);

/* NULL if no symbol is selected, or if an edit has removed it. */
const TlSymbol *tl_selection_get_symbol(const TlSelection *self);

/* Keeps the metric and the function where the new run has them, and otherwise selects its hot
 * spot. `run` may be NULL. It sums the whole profile, and may be called on a worker thread. */
TlSelection *tl_selection_with_run(const TlSelection *self, TlRun *run);
TlSelection *tl_selection_with_metric(const TlSelection *self, const TlMetric *metric);
TlSelection *tl_selection_with_locations(const TlSelection *self, TlLocationRange locations);

gboolean tl_selection_has_range(const TlSelection *self);
/* It sums up the range, and should be called on a worker thread. An empty one selects all time. */
TlSelection *tl_selection_with_range(const TlSelection *self, TlTimeRange range);

/* Also selects a state's function. The source position becomes the item's own File and Line, or
 * else that of the state's function, or none. */
TlSelection *tl_selection_with_item(const TlSelection *self, TlItem item);

/* These three also move the source position to the function, and drop the item. */
TlSelection *tl_selection_with_function(const TlSelection *self, TlFunctionId function);
TlSelection *tl_selection_with_path(const TlSelection *self, TlNodeId path);
TlSelection *tl_selection_with_class(const TlSelection *self, TlFunctionId member);

/* Any symbol. It also selects the costliest function of the run that the symbol (or a method of the
 * class) stands for, or none, and moves the source position to the symbol. */
TlSelection *tl_selection_with_symbol(const TlSelection *self, const TlSymbol *symbol);

/* After an update of the index. `code` is of the same run. */
TlSelection *tl_selection_with_code(const TlSelection *self, TlCode *code);

/* Moves the source position alone. */
TlSelection *tl_selection_with_source(const TlSelection *self, const char *file, guint32 line);
/* The same, to an exact place. It copies `spot`. */
TlSelection *tl_selection_with_spot(const TlSelection *self, const char *file, const TlSpot *spot);

/* Takes the function, source position and item of a selection that may be of another run. */
TlSelection *tl_selection_with_subject_of(const TlSelection *self, const TlSelection *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSelection, tl_selection_unref)
