/* A quick look through a project's own files. */
#pragma once

#include <glib.h>

enum {
    TL_WALK_DEEPEST = 12
};

/* The regular files at most `depth` folders down, relative to `folder`, each folder's before those
 * of its subfolders. Hidden files, build folders, runs and links to folders are left out, and it
 * stops after 200,000 entries. */
GPtrArray *tl_walk_list(const char *folder, guint depth);

/* Those that a C, C++ or Fortran compiler takes. */
GPtrArray *tl_walk_list_sources(const char *folder, guint depth);
