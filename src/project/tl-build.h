/* One measured build of a project: its copy, its configuration, and what it made. The caller holds
 * the project's lock. */
#pragma once

#include "tl-build-log.h"
#include "tl-host.h"
#include "tl-path-map.h"
#include "tl-programs.h"
#include "tl-project.h"

typedef struct TlBuild TlBuild;

/* Chooses the build system. The arguments must outlive the build; `watcher` may be NULL. */
TlBuild *tl_build_new(TlProject *project, const TlSettings *settings, const TlHost *host,
                      const TlPlanObserver *observer, const TlBuildWatcher *watcher,
                      GError **error);
void tl_build_free(TlBuild *self);

/* Deletes all that was configured and built in this mode. It runs none of the project's commands.
 */
gboolean tl_build_clean(TlBuild *self, GCancellable *cancellable, GError **error);
gboolean tl_build_run(TlBuild *self, GCancellable *cancellable, GError **error);

/* Of TlDiagnostic. */
GPtrArray *tl_build_dup_diagnostics(const TlBuild *self);

/* After a build that succeeded. */
const TlPrograms *tl_build_get_programs(const TlBuild *self);
const TlPathMap *tl_build_get_built_to_source(const TlBuild *self);
const TlPathMap *tl_build_get_source_to_copy(const TlBuild *self);
/* Build arguments that would add programs; "" if none are known. */
char *tl_build_dup_program_options(const TlBuild *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlBuild, tl_build_free)
