/* One measured build of a project: its copy, its configuration, and what it made. The caller holds
 * the project's lock. */
#pragma once

#include "tl-host.h"
#include "tl-path-map.h"
#include "tl-programs.h"
#include "tl-project.h"

typedef struct TlBuild TlBuild;

/* Chooses the build system. The arguments must outlive the build. */
TlBuild *tl_build_new(TlProject *project, const TlSettings *settings,
                      const TlPlanObserver *observer, GError **error);
void tl_build_free(TlBuild *self);

gboolean tl_build_run(TlBuild *self, const TlHost *host, GCancellable *cancellable, GError **error);

/* Of TlDiagnostic. */
GPtrArray *tl_build_get_diagnostics(const TlBuild *self);

/* After a build that succeeded. */
const TlPrograms *tl_build_get_programs(const TlBuild *self);
const TlPathMap *tl_build_get_built_to_source(const TlBuild *self);
const TlPathMap *tl_build_get_source_to_copy(const TlBuild *self);
/* Build arguments that would add programs; "" if none are known. */
char *tl_build_dup_program_options(const TlBuild *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlBuild, tl_build_free)
