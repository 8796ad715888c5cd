/* A machine that executes plans. Its users speak of this machine's paths alone: another machine
 * translates those in a shared folder, and Tautline's own files, in both directions. */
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

typedef struct {
    char *path;
    char *stamp; /* changes with the file */
} TlHostProgram;

typedef struct TlHost TlHost;

struct TlHost {
    const char *name;
    const char *tag;       /* sets its build folders apart from other hosts'; "" for this machine */
    const char *signature; /* what else its builds depend on */

    gboolean (*run)(const TlHost *self, const TlCommand *command, const TlStreams *streams,
                    GCancellable *cancellable, TlExit *exit, GError **error);
    /* Makes `folder` the one in which commands work. Changes made to it here reach the host before
     * each command. What a command makes appears here afterwards: sources, build files and JSON
     * whole, programs by their first bytes, and the rest as empty files. */
    gboolean (*share)(const TlHost *self, const char *folder, GCancellable *cancellable,
                      GError **error);
    const char *(*get_variable)(const TlHost *self, const char *name);
    guint (*count_processors)(const TlHost *self);
    /* TlHostProgram pointers for the programs on its PATH whose names match, in the PATH's order.
     */
    GPtrArray *(*find_programs)(const TlHost *self, const GRegex *names);
};

const TlHost *tl_host_get_local(void);
gboolean tl_host_is_local(const TlHost *self);

gboolean tl_host_has_program(const TlHost *self, const char *name);

/* An empty list of TlHostProgram, and one more for it, which takes the strings. */
GPtrArray *tl_host_programs_new(void);
void tl_host_programs_add(GPtrArray *programs, char *path, char *stamp);

/* Blocks until a step fails or all have run; `exit` is that of the last one. Returns FALSE only
 * if a step could not start. */
gboolean tl_host_run_plan(const TlHost *self, const TlPlan *plan, const TlPlanObserver *observer,
                          GCancellable *cancellable, TlExit *exit, GError **error);
