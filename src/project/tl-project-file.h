/* NAME.tautline: settings in a key file that people edit and commit. */
#pragma once

#include "tl-settings.h"

/* A missing file gives the defaults. */
TlSettings *tl_project_file_read(const char *path, GError **error);

/* Writes `to` as `from` with `settings` applied, unless they change nothing. Comments and unknown
 * keys stay. */
gboolean tl_project_file_update(const char *from, const char *to, const TlSettings *settings,
                                GError **error);
