/* Which nodes of a graph are unfolded: all up to a level, apart from the user's choices. These are
 * kept by keys that outlast an update of the index. */
#pragma once

#include <glib.h>

enum {
    TL_LEVEL_USUAL = -1,
    TL_LEVEL_ALL = 99,
    TL_FOLDS_NO_CHOICE = -1
};

typedef struct {
    int level; /* roots are at 0 */
    GHashTable *choices;
    GHashTable *pinned;
} TlFolds;

TlFolds *tl_folds_new(int level);
TlFolds *tl_folds_copy(const TlFolds *self);
void tl_folds_free(TlFolds *self);

/* How many children the user wants to see: 0 to fold, or TL_FOLDS_NO_CHOICE. */
int tl_folds_get_choice(const TlFolds *self, guint64 key);
void tl_folds_choose(TlFolds *self, guint64 key, int n_children);

/* A pinned vertex is shown even where its parent has more children than are. */
gboolean tl_folds_is_pinned(const TlFolds *self, guint64 vertex_id);
void tl_folds_pin(TlFolds *self, guint64 vertex_id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlFolds, tl_folds_free)
