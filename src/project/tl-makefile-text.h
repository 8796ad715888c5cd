/* Writes a Makefile for a set of sources. */
#pragma once

#include "tl-settings.h"
#include "tl-source-set.h"

/* The compiler and the flags that an empty setting stands for. */
const char *tl_makefile_get_default_compiler(TlLanguage language, gboolean uses_mpi);
#define TL_MAKEFILE_DEFAULT_FLAGS "-O2 -g -Wall"

/* All of the file `name` in `folder` but its first line. `title` names a lone program, unless the
 * recipe does. Fails, naming the file, if make cannot take a name. */
char *tl_makefile_dup_text(const TlRecipe *recipe, const TlSourceSet *set, const char *folder,
                           const char *name, const char *title, GError **error);
