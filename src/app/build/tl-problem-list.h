/* The diagnostics of a window's last build, errors first, and the one that the user is at.
 *
 * Signals:
 *   changed                                   there are other diagnostics
 *   chosen (const TlDiagnostic *diagnostic)   one of them, a note, or a place that is not listed
 */
#pragma once

#include "tl-diagnostics.h"

#include <gio/gio.h>

/* A TlDiagnostic as an item of a list model. */
#define TL_TYPE_PROBLEM (tl_problem_get_type())
G_DECLARE_FINAL_TYPE(TlProblem, tl_problem, TL, PROBLEM, GObject)

TlDiagnostic *tl_problem_get_diagnostic(TlProblem *self);
/* Of TlProblem; NULL if it has none. */
GListModel *tl_problem_new_notes(TlProblem *self);

#define TL_TYPE_PROBLEM_LIST (tl_problem_list_get_type())
G_DECLARE_FINAL_TYPE(TlProblemList, tl_problem_list, TL, PROBLEM_LIST, GObject)

TlProblemList *tl_problem_list_new(void);

/* Takes a build's diagnostics in its order. Rows stay as they are if the list has only grown. */
void tl_problem_list_set(TlProblemList *self, const GPtrArray *diagnostics);
/* In that order. */
const GPtrArray *tl_problem_list_get_diagnostics(TlProblemList *self);
/* Of TlProblem. */
GListModel *tl_problem_list_get_model(TlProblemList *self);

void tl_problem_list_choose(TlProblemList *self, const TlDiagnostic *diagnostic);
/* In the model, of the last one that was chosen or of the one whose note was; else -1. */
int tl_problem_list_get_position(TlProblemList *self);

/* The first one that is at least so severe and in a file that exists, or NULL. */
const TlDiagnostic *tl_problem_list_find_first(TlProblemList *self, TlSeverity severity);
/* Chooses the next (1) or previous (-1) one in such a file, and goes round at the ends. */
void tl_problem_list_step(TlProblemList *self, int step);
