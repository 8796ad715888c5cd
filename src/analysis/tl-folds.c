#include "tl-folds.h"

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static void put(gpointer key, gpointer value, gpointer table) {
    g_hash_table_insert(table, g_memdup2(key, sizeof(guint64)), value);
}

TlFolds *tl_folds_new(int level) {
    TlFolds *self = g_new(TlFolds, 1);

    *self = (TlFolds){level, new_table(), new_table()};
    return self;
}

TlFolds *tl_folds_copy(const TlFolds *self) {
    TlFolds *copy = tl_folds_new(self->level);

    g_hash_table_foreach(self->choices, put, copy->choices);
    g_hash_table_foreach(self->pinned, put, copy->pinned);
    return copy;
}

void tl_folds_free(TlFolds *self) {
    g_hash_table_unref(self->choices);
    g_hash_table_unref(self->pinned);
    g_free(self);
}

int tl_folds_get_choice(const TlFolds *self, guint64 key) {
    gpointer value;

    return g_hash_table_lookup_extended(self->choices, &key, NULL, &value) ? GPOINTER_TO_INT(value)
                                                                           : TL_FOLDS_NO_CHOICE;
}

void tl_folds_choose(TlFolds *self, guint64 key, int n_children) {
    put(&key, GINT_TO_POINTER(n_children), self->choices);
}

gboolean tl_folds_is_pinned(const TlFolds *self, guint64 vertex_id) {
    return g_hash_table_contains(self->pinned, &vertex_id);
}

void tl_folds_pin(TlFolds *self, guint64 vertex_id) {
    put(&vertex_id, NULL, self->pinned);
}
