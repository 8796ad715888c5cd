/* Where the lines of one version of a text have moved to, as the text is edited. Lines count from
 * 1, and 0 is none. Counted by reference. */
#pragma once

#include <glib.h>

typedef struct TlLineMap TlLineMap;

TlLineMap *tl_line_map_new(guint32 n_lines);
TlLineMap *tl_line_map_ref(TlLineMap *self);
void tl_line_map_unref(TlLineMap *self);

/* The text is the version again. */
void tl_line_map_reset(TlLineMap *self, guint32 n_lines);

/* `n_removed` lines from `line` on give way to `n_added` new ones. */
void tl_line_map_splice(TlLineMap *self, guint32 line, guint32 n_removed, guint32 n_added);

/* The number that `line` had in the version; 0 if it is new. */
guint32 tl_line_map_get_origin(const TlLineMap *self, guint32 line);
/* Where the version's line is now or, if it is gone, the next one that remains. */
guint32 tl_line_map_find_nearest(const TlLineMap *self, guint32 origin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlLineMap, tl_line_map_unref)
