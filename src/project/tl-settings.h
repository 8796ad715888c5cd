/* What a user can set for a project: a plain value, copied in and out of TlProject. */
#pragma once

#include "tl-command.h"

typedef enum {
    TL_MODE_INSTRUMENTED, /* counts, times and samples */
    TL_MODE_TIME_ALL,     /* the same build; tiny hot functions are timed too */
    TL_MODE_SAMPLED,      /* optimised, with debug information and no hooks */
    TL_MODE_PLAIN,        /* the project's flags alone, as a baseline */
} TlMode;

typedef enum {
    TL_BUILD_SYSTEM_AUTOMATIC,
    TL_BUILD_SYSTEM_MESON,
    TL_BUILD_SYSTEM_CMAKE,
    TL_BUILD_SYSTEM_MAKE,
    TL_N_BUILD_SYSTEMS,
} TlBuildSystem;

/* Strings are owned and never NULL; "" asks for the default. Those marked as words are split as
 * a shell would split them, with quotes and without expansion. */
typedef struct {
    TlMode mode;
    TlBuildSystem build_system;
    char *build_arguments; /* words for make, cmake or meson setup */
    char *target;          /* the only one to build */
    char *program;         /* one of tl_project_dup_programs(), or any other command's path */
    char *arguments;       /* words */
    char *environment;     /* words of the form NAME=VALUE, for the program */
    char *working_folder;  /* relative to the project's folder, or absolute */
} TlSettings;

TlSettings *tl_settings_new(void);
TlSettings *tl_settings_copy(const TlSettings *self);
void tl_settings_free(TlSettings *self);

/* Fails, naming the setting, on an unclosed quote or an environment word with no name. */
gboolean tl_settings_check(const TlSettings *self, GError **error);

/* The words of a setting that passed tl_settings_check(). */
GStrv tl_settings_split(const char *words);

/* Runs `program` with the environment and working folder of settings that passed the check. That
 * folder is relative to `base`, or to the current one for NULL. */
TlCommand *tl_settings_new_command(const TlSettings *self, const char *program, char **arguments,
                                   const char *base);

/* Ids are what the project file and the command line use; labels are translated. */
const char *tl_mode_get_id(TlMode mode);
const char *tl_mode_get_label(TlMode mode);
gboolean tl_mode_parse(const char *id, TlMode *mode, GError **error);
const char *tl_build_system_get_id(TlBuildSystem system);
const char *tl_build_system_get_label(TlBuildSystem system);
gboolean tl_build_system_parse(const char *id, TlBuildSystem *system, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSettings, tl_settings_free)
