/* A run that is about to start on a host: its command there and, for Slurm, its script. */
#pragma once

#include "tl-host-settings.h"
#include "tl-launch.h"

/* What a build leaves to run, in this machine's paths. */
typedef struct {
    const TlLaunch *launch;
    const char *program;
    const char *program_for_script; /* NULL unless `program` is a script */
    char **arguments;
    gboolean is_built; /* the program is the build's, and no script or launcher */
    const GPtrArray *library_folders;
    const char *project_copy;
    const char *shown_command;
    gboolean time_all;
} TlRunRequest;

/* It borrows all of this. Composing uses no connection, so any thread may do it. */
typedef struct {
    const TlRunRequest *request;
    const char *project_name;
    const char *project_folder;
    const char *twin_folder;
    const char *job_folder;
    const char *kit;
    char **environment;          /* the host's */
    const GPtrArray *partitions; /* of TlPartition; NULL if they are not known */
    TlHostSettings *host;        /* its batch options may be changed until it is submitted */
} TlSubmission;

/* In the job's folder. */
#define TL_SUBMISSION_OWN_SCRIPT "own-script"

/* Under the recorder, in the job's paths. */
TlCommand *tl_submission_new_command(const TlSubmission *self);
char *tl_submission_dup_script(const TlSubmission *self, GError **error);
/* The text of the user's own batch script. */
char *tl_submission_dup_own_script(const TlSubmission *self, GError **error);
