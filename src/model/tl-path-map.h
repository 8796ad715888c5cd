/* Translates paths from where a program was built or recorded to where the user has them. */
#pragma once

#include <glib.h>

typedef struct TlPathMap TlPathMap;

TlPathMap *tl_path_map_new(void);
void tl_path_map_free(TlPathMap *self);

/* Paths in or equal to `from` move to `to`. The longest `from` that matches decides. */
void tl_path_map_add(TlPathMap *self, const char *from, const char *to);

/* A path that no rule matches is returned as it is. `self` may be NULL. */
char *tl_path_map_apply(const TlPathMap *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlPathMap, tl_path_map_free)
