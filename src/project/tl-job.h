/* Build and Run, for the window and the command line. Both block, so the window calls them from
 * a GTask. Jobs on one project wait for each other, across processes too. */
#pragma once

#include "tl-build-log.h"
#include "tl-host.h"
#include "tl-project.h"
#include "tl-remote-run.h"

typedef struct {
    const TlSettings *settings; /* NULL: the project's own */
    const char *target;         /* NULL: that of the settings; "": the build's default */
    gboolean cleans_first;
    const TlBuildWatcher *watcher; /* may be NULL */
    TlRemoteOptions remote;
} TlJobOptions;

/* Start with `g_auto(TlJobResult) result = {0}`. It is filled as far as the job got. */
typedef struct {
    GPtrArray *diagnostics; /* of TlDiagnostic; never NULL after a job */
    gboolean built;
    TlRun *run; /* saved, and in the history */
    TlExit exit;
    TlRemoteResult remote;
} TlJobResult;

void tl_job_result_clear(TlJobResult *self);

/* `options` may be NULL. `observer->compile` must be a callback; it also gets the job's own
 * notices, as lines. A build that fails or is cancelled is an error, whose message names the
 * cause. */
gboolean tl_job_build(TlProject *project, const TlJobOptions *options,
                      const TlPlanObserver *observer, GCancellable *cancellable,
                      TlJobResult *result, GError **error);

/* Deletes what was built in the mode of the settings. The user's own build is left alone. */
gboolean tl_job_clean(TlProject *project, const TlJobOptions *options,
                      const TlPlanObserver *observer, GCancellable *cancellable,
                      TlJobResult *result, GError **error);

/* Builds, records the program and adds the run to the history. A program that fails, crashes or
 * is cancelled is no error: it gives a run, and `result->exit` says how it ended. On another host
 * there is no run yet if `result->remote.pending` is set. */
gboolean tl_job_run(TlProject *project, const TlJobOptions *options, const TlPlanObserver *observer,
                    GCancellable *cancellable, TlJobResult *result, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlJobResult, tl_job_result_clear)
