/* Records one command into a run folder. */
#pragma once

#include "tl-host.h"
#include "tl-path-map.h"
#include "tl-run.h"

typedef struct {
    gboolean time_all;

    /* The rest is for projects, and may be NULL. */
    const TlPathMap *built_to_source; /* from where files were compiled to the user's own */
    const TlPathMap *source_to_copy;  /* from the user's files to copies made before the build */
    const char *source_folder;        /* whose git commit the run notes */
    const char *shown_command;        /* the command without the paths of the measured build */
} TlRecordOptions;

/* Creates `run_folder`, runs `command` under the recorder as an execute step, resolves names and
 * lines, saves the run and returns it. Blocks. A program that fails, crashes or is cancelled
 * still gives a run; `exit` says how it ended. An earlier run in `run_folder` is never replaced.
 * If nothing could be recorded, no folder is left. */
TlRun *tl_recording_run(const TlHost *host, const TlCommand *command, const char *run_folder,
                        const TlRecordOptions *options, const TlPlanObserver *observer,
                        GCancellable *cancellable, TlExit *exit, GError **error);
