#include "tl-path-map.h"

#include <string.h>

struct TlPathMap {
    GHashTable *rules;
};

TlPathMap *tl_path_map_new(void) {
    TlPathMap *self = g_new(TlPathMap, 1);
    self->rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return self;
}

void tl_path_map_free(TlPathMap *self) {
    g_hash_table_unref(self->rules);
    g_free(self);
}

void tl_path_map_add(TlPathMap *self, const char *from, const char *to) {
    g_hash_table_insert(self->rules, g_canonicalize_filename(from, NULL),
                        g_canonicalize_filename(to, NULL));
}

char *tl_path_map_apply(const TlPathMap *self, const char *path) {
    g_autofree char *prefix = g_strdup(path);

    for (char *end = strchr(prefix, '\0'); self != NULL && end != NULL;
         end = strrchr(prefix, '/')) {
        *end = '\0';
        const char *to = g_hash_table_lookup(self->rules, *prefix != '\0' ? prefix : "/");
        if (to != NULL)
            return g_build_filename(to, path + (end - prefix), NULL);
    }
    return g_strdup(path);
}
