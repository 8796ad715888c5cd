/* A run configuration: how a program is started. */
#pragma once

#include "tl-keys.h"

/* Names the measured program to a script that starts it. */
#define TL_LAUNCH_PROGRAM_VARIABLE "TAUTLINE_PROGRAM"

typedef enum {
    TL_LAUNCHER_NONE,
    TL_LAUNCHER_MPIRUN,
    TL_LAUNCHER_SRUN,
} TlLauncher;

/* Strings are owned and never NULL; "" and 0 ask for the default. */
typedef struct {
    char *name;           /* "" for the one that every project has */
    char *program;        /* one of tl_project_dup_programs(), or any other command's path */
    char *arguments;      /* words */
    char *environment;    /* words of the form NAME=VALUE */
    char *working_folder; /* relative to the project's folder, or absolute */
    guint processes;
    guint threads; /* of each process */
    TlLauncher launcher;
    char *launcher_arguments; /* words */
} TlLaunch;

/* Without the name. */
extern const TlKey tl_launch_keys[];

TlLaunch *tl_launch_new(const char *name);
TlLaunch *tl_launch_copy(const TlLaunch *self);
void tl_launch_free(TlLaunch *self);

gboolean tl_launch_check(const TlLaunch *self, GError **error);

/* Starts `program` through the launcher of a configuration that passed the check, with its
 * environment and working folder. That folder is relative to `base`, or to the current one for
 * NULL. No file is looked at, so the paths may be another machine's. */
TlCommand *tl_launch_new_command(const TlLaunch *self, const char *program, char **arguments,
                                 const char *base);

/* The name, or a translated one for the unnamed configuration. */
const char *tl_launch_get_label(const TlLaunch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlLaunch, tl_launch_free)
