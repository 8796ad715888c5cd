/* Carries out one Build or Run at a time, on a worker thread.
 *
 * Signals:
 *   progressed                          the phase, the share done or the whole seconds changed
 *   finished (const TlOutcome *outcome) the phase is idle again
 */
#pragma once

#include "tl-asker.h"
#include "tl-console.h"
#include "tl-job.h"
#include "tl-problem-list.h"
#include "tl-sources.h"
#include "tl-workspace.h"

typedef enum {
    TL_GOAL_BUILD,
    TL_GOAL_CLEAN,
    TL_GOAL_REBUILD,
    TL_GOAL_RUN,
} TlGoal;

typedef enum {
    TL_PHASE_IDLE,
    TL_PHASE_SAVING,
    TL_PHASE_BUILDING,
    TL_PHASE_RUNNING,
} TlPhase;

typedef struct {
    TlPhase phase;
    int percent; /* of a build; -1 if its tool does not say */
    int seconds; /* in this phase */
    gboolean cancelled;
} TlProgress;

typedef struct {
    TlGoal goal;
    TlPhase last_phase;
    double build_seconds;
    gboolean cancelled;
    GError *error;          /* NULL if it built, or gave a run */
    TlJobResult result;     /* its diagnostics may be NULL */
    TlSelection *selection; /* the hot spot of the new run, or NULL */
} TlOutcome;

#define TL_TYPE_RUNNER (tl_runner_get_type())
G_DECLARE_FINAL_TYPE(TlRunner, tl_runner, TL, RUNNER, GObject)

/* The sources, problems and consoles must outlive every job, and so must a project's asker. */
TlRunner *tl_runner_new(TlWorkspace *workspace, TlAsker *asker, TlSources *sources,
                        TlProblemList *problems, TlConsole *build_console,
                        TlConsole *program_console);

/* Saves the edited sources first. `target` is as in TlJobOptions. The new run keeps the metric of
 * `selection`. */
void tl_runner_start(TlRunner *self, TlGoal goal, const char *target, const TlSelection *selection);
void tl_runner_cancel(TlRunner *self);

const TlProgress *tl_runner_get_progress(TlRunner *self);
