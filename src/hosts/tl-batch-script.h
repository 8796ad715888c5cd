/* The script that Slurm runs for a job. */
#pragma once

#include "tl-command.h"

#define TL_BATCH_PROCESSOR_FILE "processor" /* in the job's folder: the start of /proc/cpuinfo */

/* What the user asks of Slurm. Strings are never NULL; "" and 0 leave it to Slurm. */
typedef struct {
    char *partition;
    guint nodes;
    guint tasks;
    char *time_limit;
    char *account;
    char *directives;         /* lines, each with or without "#SBATCH" */
    char *launcher_arguments; /* words */
    char *own_script;         /* a path, which stands for all of the above */
} TlBatchOptions;

gboolean tl_batch_options_check(const TlBatchOptions *self, GError **error);

typedef struct {
    const char *name;
    const TlBatchOptions *options;
    guint threads;
    const char *own_text; /* the user's script, whose #SBATCH lines replace the options; or NULL */
    const char *setup;
    const char *job_folder;
    const char *project_folder; /* inside the job's */
    const TlCommand *command;
} TlBatchJob;

char *tl_batch_script_compose(const TlBatchJob *job, GError **error);
