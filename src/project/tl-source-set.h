/* How a set of bare sources hangs together: programs, include folders and Fortran modules. All
 * paths are relative to the project's folder. */
#pragma once

#include "tl-file-kind.h"
#include "tl-source-scan.h"

typedef struct {
    char *path;
    TlLanguage language;
    gboolean is_main;
    /* Strings, for Fortran, whose compilers cannot list these before the first build. */
    GPtrArray *included_files;
    GPtrArray *module_sources;
} TlSetSource;

typedef struct {
    GPtrArray *sources;         /* of TlSetSource */
    GPtrArray *include_folders; /* strings */
    gboolean has_language[TL_LANGUAGE_NONE];
    guint n_mains;
    gboolean uses_mpi;
    gboolean uses_openmp;
} TlSourceSet;

/* Fails, naming the file, if one is missing or no source, or if two define the same module. */
TlSourceSet *tl_source_set_new(const char *folder, const char *const *files, GError **error);
void tl_source_set_free(TlSourceSet *self);

/* An absolute path, or one from `folder`, in its shortest form from there. */
char *tl_source_set_dup_relative(const char *folder, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSourceSet, tl_source_set_free)
