/* Records one command into a run folder. */
#pragma once

#include "tl-host.h"
#include "tl-raw-run.h"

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

/* Its steps, for a job on another host, where they may be days apart. */

/* Makes `command` load the recorder `runtime`. `inherited` is the host's environment, or NULL. */
void tl_recording_prepare(TlCommand *command, char **inherited, const char *runtime,
                          const char *raw_folder, gboolean time_all);

typedef struct {
    const char *command;
    const char *folder;
    const char *started; /* ISO 8601 */
    const char *commit;  /* may be NULL */
    const char *cpuinfo; /* the start of that file in /proc; may be NULL */
} TlRecordFacts;

/* NULL outside git. */
char *tl_recording_dup_commit(const char *folder);
void tl_recording_describe(TlRun *run, const TlRecordFacts *facts);

/* Fills the run from the recorder's files. */
gboolean tl_recording_gather(TlRun *run, const TlRawOrigin *origin, TlExit exit, GError **error);

/* Whether the gathered run holds nothing but an mpirun or srun that failed. */
gboolean tl_recording_has_failed_launch(TlRun *run, TlExit exit);
