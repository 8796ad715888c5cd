/* Files and folders, with errors that name the cause and the next step. */
#pragma once

#include <gio/gio.h>

/* Sets `error` for a failed write to `path`, and returns FALSE. `number` is an errno. */
gboolean tl_files_fail_to_write(const char *path, int number, GError **error);

/* With its parents. */
gboolean tl_files_make_folder(const char *path, GError **error);

/* The file appears whole or not at all. It keeps its permissions, and a link to it stays. */
gboolean tl_files_write(const char *path, const char *bytes, gssize length, GError **error);

/* Makes a new file, which its owner may write to whatever the permissions of `from`. */
gboolean tl_files_copy(const char *from, const char *to, GCancellable *cancellable, GError **error);

/* A file, or a folder with all that it holds. Links are not followed; a missing path is fine. */
gboolean tl_files_remove(const char *path, GError **error);

/* Locks the file `path` against other processes, and returns the descriptor to close. It calls
 * `on_wait` (which may be NULL) if it has to wait. -1 on failure. */
int tl_files_lock(const char *path, void (*on_wait)(gpointer user_data), gpointer user_data,
                  GCancellable *cancellable, GError **error);

/* The names in a folder, sorted; none if it cannot be read. */
GStrv tl_files_list(const char *folder);

/* Whether `folder` has an entry `name`. */
gboolean tl_files_has(const char *folder, const char *name);

/* What follows `folder` in `path`: "" for the folder itself, NULL for a path outside it. */
const char *tl_files_relative(const char *folder, const char *path);

/* Absolute, with links resolved if the path exists. */
char *tl_files_dup_real_path(const char *path);
