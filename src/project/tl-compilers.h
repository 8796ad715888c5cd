/* Puts tautline-cc in front of whichever compilers a build uses. */
#pragma once

#include "tl-host.h"

/* TlHostProgram pointers, in the order of the host's PATH. */
GPtrArray *tl_compilers_find(const TlHost *host);

/* Fills `folder`, which is to go first on the PATH, with tautline-cc, and with a link to it for
 * each of `compilers`, which may be NULL. With `keeps_names`, strip does nothing there. */
gboolean tl_compilers_make_links(const char *folder, const GPtrArray *compilers,
                                 gboolean keeps_names, GError **error);

/* Text that changes when one of `compilers`, or tautline-cc itself, does. */
char *tl_compilers_dup_fingerprint(const GPtrArray *compilers);

/* Puts tautline-cc before each compiler that a line of a Makefile, or NAME=VALUE, calls by its
 * path: links on the PATH do not reach those. */
GString *tl_compilers_wrap_paths(const char *text, gssize length);
