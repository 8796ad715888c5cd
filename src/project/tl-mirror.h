/* The synchronised copy of a project in which it is built. Files keep their whole path below the
 * copy's root, so that ".." leads where it did. */
#pragma once

#include "tl-path-map.h"

#include <gio/gio.h>

/* The date of binaries that came from the user's folder, in seconds since 1970. */
#define TL_MIRROR_OUTDATED 86400

typedef struct {
    const char *project;
    const char *folder;    /* ours alone: it is emptied when nothing built in it can be trusted */
    const char *signature; /* all else that the build's products depend on */
    gboolean builds_in_place;
    const char *const *left_out; /* names; may be NULL */
} TlMirrorOptions;

typedef struct {
    gboolean needs_configuring; /* a build script has changed */
    gboolean needs_linking;     /* the build's own rules may miss a change */
    guint n_compiles;           /* about as many as a build in place will need */
} TlMirrorChanges;

typedef struct TlMirror TlMirror;

/* Brings the copy up to date. Until tl_mirror_commit(), an interruption starts it afresh. */
TlMirror *tl_mirror_update(const TlMirrorOptions *options, TlMirrorChanges *changes,
                           GCancellable *cancellable, GError **error);
gboolean tl_mirror_commit(TlMirror *self, GError **error);
void tl_mirror_free(TlMirror *self);

/* The copy of the user's file PATH is ROOT/PATH. */
const char *tl_mirror_get_root(const TlMirror *self);

/* Maps each of the user's folders that was copied to its copy. */
void tl_mirror_add_copies(const TlMirror *self, TlPathMap *source_to_copy);

/* Copies, now and from now on, the withheld files that have one of `names`, and adds their paths
 * to `supplied`. The strings belong to the mirror. */
gboolean tl_mirror_supply(TlMirror *self, const char *const *names, GPtrArray *supplied,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlMirror, tl_mirror_free)
