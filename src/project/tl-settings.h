/* What a user can set for a project: a plain value, copied in and out of TlProject. */
#pragma once

#include "tl-host-settings.h"
#include "tl-launch.h"

typedef enum {
    TL_MODE_INSTRUMENTED, /* counts, times and samples */
    TL_MODE_TIME_ALL,     /* the same build; tiny hot functions are timed too */
    TL_MODE_SAMPLED,      /* optimised, with debug information and no hooks */
    TL_MODE_PLAIN,        /* the project's flags alone, as a baseline */
    TL_MODE_DEBUG,        /* not optimised, with debug information and assertions */
    TL_N_MODES,
} TlMode;

typedef enum {
    TL_BUILD_SYSTEM_AUTOMATIC,
    TL_BUILD_SYSTEM_MESON,
    TL_BUILD_SYSTEM_CMAKE,
    TL_BUILD_SYSTEM_AUTOTOOLS,
    TL_BUILD_SYSTEM_MAKE,
    TL_N_BUILD_SYSTEMS,
} TlBuildSystem;

/* In all of these, strings are owned and never NULL; "" and 0 ask for the default. Those marked as
 * words are split as a shell would split them, with quotes and without expansion. */

/* What is added to the project's own options while one target is built. */
typedef struct {
    char *name;
    char *arguments;   /* words */
    char *environment; /* words of the form NAME=VALUE */
    guint jobs;
} TlTargetOptions;

/* What a generated Makefile is made from. */
typedef struct {
    char *files; /* words, relative to the project's folder; "" if no Makefile is generated */
    char *program;
    char *c_compiler;
    char *cxx_compiler;
    char *fortran_compiler;
    char *preprocessor_flags;
    char *c_flags;
    char *cxx_flags;
    char *fortran_flags;
    char *libraries;
    gboolean uses_mpi;
    gboolean uses_openmp;
} TlRecipe;

typedef struct {
    TlMode mode;
    TlBuildSystem build_system;
    char *makefile;          /* the one to use, where there are several */
    char *build_arguments;   /* words for make, configure, cmake or meson setup */
    char *build_environment; /* words of the form NAME=VALUE */
    guint jobs;
    char *target;        /* the only one to build */
    char *launch_name;   /* of the run configuration in use */
    GPtrArray *launches; /* of TlLaunch; the first is the unnamed one */
    GPtrArray *targets;  /* of TlTargetOptions */
    char
        *host_name; /* where to build and run: one of `hosts`, an ssh destination, or "" for here */
    GPtrArray *hosts; /* of TlHostSettings */
    TlRecipe recipe;
} TlSettings;

/* The members of TlSettings that are stored under [Build], and those under [Run]. */
extern const TlKey tl_settings_build_keys[];
extern const TlKey tl_settings_run_keys[];
extern const TlKey tl_target_options_keys[];
extern const TlKey tl_recipe_keys[];

TlSettings *tl_settings_new(void);
TlSettings *tl_settings_copy(const TlSettings *self);
void tl_settings_free(TlSettings *self);

/* Fails with a message that names the setting. */
gboolean tl_settings_check(const TlSettings *self, GError **error);

/* The run configuration in use, of settings that passed the check. */
TlLaunch *tl_settings_get_launch(const TlSettings *self);
/* NULL, with an error that lists the names, if there is no such one. */
TlLaunch *tl_settings_find_launch(const TlSettings *self, const char *name, GError **error);

/* The host in use, of settings that passed the check; NULL for this computer. */
TlHostSettings *tl_settings_dup_host(const TlSettings *self);

/* NULL if the target has none. */
TlTargetOptions *tl_settings_find_target(const TlSettings *self, const char *name);
TlTargetOptions *tl_settings_ensure_target(TlSettings *self, const char *name);
/* A copy for building `target`, or the settings' own for NULL, with that target's options added
 * to the project's. */
TlSettings *tl_settings_copy_for_target(const TlSettings *self, const char *target);

/* Appends to a setting of words. Both passed the check. */
void tl_settings_add_words(char **words, const char *more);

/* Ids are what the project file and the command line use; labels are translated. */
const char *tl_mode_get_id(TlMode mode);
const char *tl_mode_get_label(TlMode mode);
gboolean tl_mode_parse(const char *id, TlMode *mode, GError **error);
const char *tl_build_system_get_id(TlBuildSystem system);
const char *tl_build_system_get_label(TlBuildSystem system);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSettings, tl_settings_free)
