/* compile_commands.json: how a build compiles each source. */
#pragma once

#include "tl-command.h"

/* From a source's path to its TlCommand. */
GHashTable *tl_compile_commands_new(void);

/* Adds the first command of each C or C++ source that exists, and that `commands` lacks. A file
 * that names no source in `project` was made for another copy of it, and is an error. */
gboolean tl_compile_commands_read(GHashTable *commands, const char *path, const char *project,
                                  GError **error);

/* Leaves the file alone if it has just these. */
gboolean tl_compile_commands_write(GHashTable *commands, const char *path, GError **error);

/* The index's name for a file: without links, unless they lead out of `project`. */
char *tl_compile_commands_dup_path(const char *file, const char *folder, const char *project);
