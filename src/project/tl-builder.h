/* How to drive one build system. */
#pragma once

#include "tl-host.h"
#include "tl-settings.h"

/* What carries over from the user's own configured build folder. */
typedef struct {
    char *folder;          /* that one, or NULL */
    GPtrArray *arguments;  /* strings */
    GString *machine_file; /* for Meson */
} TlInherited;

TlInherited tl_inherited_start(void);
void tl_inherited_clear(TlInherited *self);

typedef struct {
    const TlHost *host;
    const char *source;           /* the copy of the project */
    const char *output;           /* where the build runs; `source` if it builds in place */
    const char *makefile;         /* "" leaves the choice to make */
    const char *const *arguments; /* the user's */
    const TlInherited *inherited;
    const char *target; /* or NULL */
    const char *jobs;   /* the number of them */
    gboolean wraps_compilers;
} TlBuildSetup;

/* Any pointer may be NULL, apart from the first two, add_build_step and read_targets. */
typedef struct {
    TlBuildSystem system;
    const char *tool;
    const char *const *build_files;
    gboolean (*is_in)(const char *project); /* NULL: it has one of those files */
    gboolean builds_in_place;
    gboolean finds_compilers_by_name; /* each time that it builds */
    const char *const *left_out;      /* the names of what the user's own configuring has left */

    const char *cache; /* in a configured folder; configuring starts afresh without it */
    /* Fills `inherited` if `folder` is a build of `project`, and says whether it is. */
    gboolean (*inherit)(const char *folder, const char *project, TlInherited *inherited);
    gboolean (*add_configure_step)(const TlBuildSetup *setup, TlPlan *plan, GError **error);
    /* The names of options that are off, and would add programs. */
    GStrv (*list_program_options)(const char *output);
    void (*add_build_step)(const TlBuildSetup *setup, TlPlan *plan);

    /* Each of these adds strings to `names`. The first reads the text of a `target_file`, or of the
     * makefile for NULL, or what the listing step has printed. */
    const char *target_file;
    void (*read_targets)(const char *text, const char *subfolder, GPtrArray *names);
    void (*add_listing_step)(const TlBuildSetup *setup, TlPlan *plan);
    void (*list_configured_targets)(const TlBuildSetup *setup, GPtrArray *names);
} TlBuilder;

extern const TlBuilder tl_builder_meson;
extern const TlBuilder tl_builder_cmake;
extern const TlBuilder tl_builder_autotools;
extern const TlBuilder tl_builder_make;

const TlBuilder *tl_builder_get(TlBuildSystem system);
gboolean tl_builder_is_in(const TlBuilder *self, const char *project);
/* A sentence on a subfolder that has sources and a build file, such as src. NULL if none has. */
char *tl_builder_dup_subfolder_hint(const char *project);

/* The one that `wanted` names, or else the one most likely to work. Fills `inherited`. */
const TlBuilder *tl_builder_choose(const char *project, TlBuildSystem wanted, const TlHost *host,
                                   TlInherited *inherited, GError **error);

/* For the builders. The plan keeps the command that is returned. */
TlCommand *tl_builder_add_step(TlPlan *plan, GStrvBuilder *words, const char *folder);
/* These put tautline-cc before a compiler that NAME=VALUE gives by its path. */
void tl_builder_add_argument(GStrvBuilder *words, const char *argument);
void tl_builder_add_arguments(const TlBuildSetup *setup, GStrvBuilder *words);
/* Adds the pattern's first group to `found`, for each match that has it. */
void tl_builder_add_matches(const char *pattern, const char *text, GPtrArray *found);
gboolean tl_builder_option_adds_programs(const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlInherited, tl_inherited_clear)
