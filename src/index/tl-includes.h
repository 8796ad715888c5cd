/* Follows #include lines without parsing: to guess a unit's flags, and to learn which libraries'
 * headers are worth precompiling. It ignores conditions, so it errs on the side of too many. */
#pragma once

#include "tl-parse-flags.h"
#include "tl-source-tree.h"

typedef struct TlIncludes TlIncludes;

/* A guarded header that a unit could as well read first of all. */
typedef struct {
    guint first_file; /* its place among the unit's files, where those that it brings in follow */
    guint end_file;
    gsize bytes; /* of all these */
} TlMovableHeader;

typedef struct {
    GPtrArray *files;   /* the paths of the user's files that it reads, its own first */
    GPtrArray *headers; /* the names of the libraries' headers that it surely reads */
    GArray *movable;    /* of TlMovableHeader */
} TlReads;

TlIncludes *tl_includes_new(const TlSourceTree *tree);
void tl_includes_free(TlIncludes *self);

/* Adds to `flags` the folders of MPI and of gcc's own headers where they are needed; with
 * `guesses`, also the project's folders and what else the text calls for. The strings are those of
 * `self`. */
TlReads tl_includes_follow(TlIncludes *self, const char *path, TlParseFlags *flags,
                           gboolean guesses);
void tl_reads_clear(TlReads *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlIncludes, tl_includes_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlReads, tl_reads_clear)
