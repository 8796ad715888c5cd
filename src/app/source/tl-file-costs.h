/* The costs of one file's lines, as a page needs them. Lines are numbered as they were measured.
 * Counted by reference. */
#pragma once

#include "tl-line-costs.h"

typedef struct {
    TlCosts *costs;
    char *file;
    GThread *counter; /* the fields below are its own until tl_file_costs_wait() */
    GArray *lines;    /* of TlLineCost */
    double highest_self;
    double highest_inclusive;
    gboolean is_system;
} TlFileCosts;

/* Counts on a thread, while the file is read and the other tools follow the selection. That takes
 * a few milliseconds, so waiting for it is quicker than drawing the page twice. */
TlFileCosts *tl_file_costs_start(TlCosts *costs, const char *file);
void tl_file_costs_wait(TlFileCosts *self);
TlFileCosts *tl_file_costs_ref(TlFileCosts *self);
void tl_file_costs_unref(TlFileCosts *self);

/* NULL if the line has no cost. */
const TlLineCost *tl_file_costs_find(const TlFileCosts *self, guint32 line);

/* Whether a line's cost is that of `function`, or of another instance of the same template. */
gboolean tl_file_costs_is_in(const TlFileCosts *self, const TlLineCost *line,
                             const TlFunction *function);

typedef struct {
    guint32 line;
    double cost;
} TlRankedLine;

/* TlRankedLine, costliest first: the lines of `function`, or with NULL those of the whole file.
 * They rank by self cost, unless it is a function that spends most in what it calls. */
GArray *tl_file_costs_rank(const TlFileCosts *self, const TlFunction *function);

/* Plain text, of several lines. */
char *tl_file_costs_describe(const TlFileCosts *self, const TlLineCost *line);
