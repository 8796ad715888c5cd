/* A machine that executes plans. */
#pragma once

#include "tl-plan.h"
#include "tl-process.h"

/* Where the steps of a plan send their output. Callbacks run on the thread that runs the plan. */
typedef struct {
    TlStreams compile;
    TlStreams execute;
    void (*step_started)(const TlStep *step, gpointer user_data); /* may be NULL */
    gpointer user_data;
} TlPlanObserver;

typedef struct TlHost TlHost;

struct TlHost {
    const char *name;
    gboolean (*run)(const TlCommand *command, const TlStreams *streams, GCancellable *cancellable,
                    TlExit *exit, GError **error);
};

const TlHost *tl_host_get_local(void);

/* Blocks until a step fails or all have run; `exit` is that of the last one. Returns FALSE only
 * if a step could not start. */
gboolean tl_host_run_plan(const TlHost *self, const TlPlan *plan, const TlPlanObserver *observer,
                          GCancellable *cancellable, TlExit *exit, GError **error);
