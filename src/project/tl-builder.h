/* How to drive one build system. */
#pragma once

#include "tl-plan.h"
#include "tl-settings.h"

/* What carries over from the user's own configured build folder. */
typedef struct {
    GPtrArray *arguments;  /* strings */
    GString *machine_file; /* for Meson */
} TlInherited;

typedef struct {
    const char *source;           /* the copy of the project */
    const char *output;           /* where the build runs; the same as `source` for Make */
    const char *const *arguments; /* the user's */
    const TlInherited *inherited;
    const char *target; /* or NULL */
    const char *jobs;   /* the number of them */
    gboolean wraps_compilers;
} TlBuildSetup;

typedef struct {
    TlBuildSystem system;
    const char *tool;
    const char *const *build_files;
    gboolean builds_in_place;
    gboolean finds_compilers_by_name; /* each time that it builds */

    /* The rest is NULL for Make, apart from add_build_step. */
    const char *cache; /* in a configured folder; configuring starts afresh without it */
    /* Fills `inherited` if `folder` is a build of `project`, and says whether it is. */
    gboolean (*inherit)(const char *folder, const char *project, TlInherited *inherited);
    gboolean (*add_configure_step)(const TlBuildSetup *setup, TlPlan *plan, GError **error);
    /* The names of options that are off, and would add programs. */
    GStrv (*list_program_options)(const char *output);
    void (*add_build_step)(const TlBuildSetup *setup, TlPlan *plan);
} TlBuilder;

extern const TlBuilder tl_builder_meson;
extern const TlBuilder tl_builder_cmake;
extern const TlBuilder tl_builder_make;

const TlBuilder *tl_builder_get(TlBuildSystem system);
gboolean tl_builder_is_in(const TlBuilder *self, const char *project);

/* The one that `wanted` names, or else the one most likely to work. Fills `inherited`, and sets
 * `inherited_from` to the user's build folder or to NULL. */
const TlBuilder *tl_builder_choose(const char *project, TlBuildSystem wanted,
                                   TlInherited *inherited, char **inherited_from, GError **error);

/* For the builders. */
void tl_builder_add_step(TlPlan *plan, GStrvBuilder *words, const char *folder);
gboolean tl_builder_option_adds_programs(const char *name);
