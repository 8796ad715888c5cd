/* The files of a project that the index may need. */
#pragma once

#include <gio/gio.h>

typedef struct {
    GPtrArray *paths; /* of sources and headers in any language, in a fixed order */
    GPtrArray
        *command_files; /* each compile_commands.json at most two folders down, newest first */
    gboolean has_cxx;
} TlSourceTree;

/* It leaves out hidden folders, configured build folders and runs, and follows no link to a
 * folder. */
TlSourceTree *tl_source_tree_new(const char *folder, GCancellable *cancellable, GError **error);
void tl_source_tree_free(TlSourceTree *self);

/* Seconds since 1970; 0 for a missing file. */
gint64 tl_source_tree_get_date(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSourceTree, tl_source_tree_free)
