/* What lies in a project's folder without being its source: version control and build products. */
#pragma once

#include <glib.h>

/* `name` is the last part of `path`. Compiled programs cannot be told by it, and are not litter. */
gboolean tl_is_litter(const char *path, const char *name, gboolean is_folder);

/* Whether CMake or Meson has configured a build there, apart from the sources. */
gboolean tl_is_build_folder(const char *path);
