/* A project's source index, and what it learns from Tautline's own builds. */
#pragma once

#include "tl-index-update.h"
#include "tl-index.h"
#include "tl-programs.h"
#include "tl-project.h"

/* As the last update left it. */
TlIndex *tl_project_open_index(TlProject *project);

/* Blocks. `opened` (which may be NULL) is as in TlIndexSources. */
gboolean tl_project_update_index(TlProject *project, const char *const *opened,
                                 TlIndexProgress *progress, GError **error);

/* Has tautline-cc note the compile commands of a build in `folder`. */
void tl_project_index_watch_build(const char *folder, TlCommand *command);

/* After such a build has succeeded, in a copy below `copy_root`. A whole one is of the default
 * target. */
gboolean tl_project_index_note_build(TlProject *project, const char *folder, const char *copy_root,
                                     const TlPrograms *programs, gboolean is_whole, GError **error);
