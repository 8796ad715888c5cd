/* A program that is profiled as it is, with no project. Its settings and runs are kept in a folder
 * under the user's data folder, one for each executable. Any thread may use these. */
#pragma once

#include "tl-job.h"

/* Checks that the program can start, and stores `settings` for it. Returns its folder. */
char *tl_lone_program_store(const TlSettings *settings, GError **error);

gboolean tl_lone_program_recognises(const char *folder);

/* As last stored, with the program's absolute path. */
TlSettings *tl_lone_program_dup_settings(const char *folder, GError **error);

/* Records it and adds the run to `history`, as tl_job_run() does after building. */
gboolean tl_lone_program_run(const char *folder, TlHistory *history, const TlPlanObserver *observer,
                             GCancellable *cancellable, TlJobResult *result, GError **error);
