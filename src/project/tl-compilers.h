/* Puts tautline-cc in front of whichever compilers a build uses. */
#pragma once

#include <glib.h>

/* Fills `folder`, which is to go first on the PATH, with tautline-cc. With `by_name`, it also gets
 * a link to tautline-cc for each compiler on the PATH. */
gboolean tl_compilers_make_links(const char *folder, gboolean by_name, GError **error);

/* Text that changes when a compiler on the PATH, or tautline-cc itself, does. */
char *tl_compilers_dup_fingerprint(void);

/* Puts tautline-cc before each compiler that a line of a Makefile, or NAME=VALUE, calls by its
 * path: links on the PATH do not reach those. */
GString *tl_compilers_wrap_paths(const char *text, gssize length);
