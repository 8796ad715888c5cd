/* A folder of sources with its build files, settings and its history. Opening one runs
 * nothing and writes nothing. Any thread may use it.
 *
 * Signals:
 *   changed   settings were stored, on the thread that stored them
 */
#pragma once

#include "tl-history.h"
#include "tl-settings.h"

#define TL_PROJECT_SUFFIX ".tautline"

#define TL_TYPE_PROJECT (tl_project_get_type())
G_DECLARE_FINAL_TYPE(TlProject, tl_project, TL, PROJECT, GObject)

/* Whether `path` is a project file, or a folder with one, with a build file or with sources. */
gboolean tl_project_recognises(const char *path);

/* `path` is the folder, its project file or its build file. */
TlProject *tl_project_open(const char *path, GError **error);

const char *tl_project_get_name(TlProject *self);
/* Absolute, with symbolic links resolved. */
const char *tl_project_get_folder(TlProject *self);
/* Where builds and runs are kept; it may not exist yet. */
const char *tl_project_get_state_folder(TlProject *self);
gboolean tl_project_make_state_folder(TlProject *self, GError **error);
TlHistory *tl_project_get_history(TlProject *self);

/* Reads the project file again, to learn whether an edit has broken it. */
gboolean tl_project_reload(TlProject *self, GError **error);
/* The settings as the project file has them now, or as it last had them if it cannot be read. */
TlSettings *tl_project_dup_settings(TlProject *self);
/* Checks `settings`, and writes the project file if they differ from it. */
gboolean tl_project_set_settings(TlProject *self, const TlSettings *settings, GError **error);

gboolean tl_project_has_build_system(TlProject *self, TlBuildSystem system);
/* The one that a build would use; TL_BUILD_SYSTEM_AUTOMATIC if there is none. */
TlBuildSystem tl_project_find_build_system(TlProject *self, const TlSettings *settings);

/* The programs that the last build made, relative to its folder, with the default one first.
 * Empty before the first build. */
GStrv tl_project_dup_programs(TlProject *self);
