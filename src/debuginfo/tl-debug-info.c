#include "tl-debug-info.h"

#include <stdlib.h>

struct TlDebugInfo {
    TlRun *run;
    const TlPathMap *paths;
    TlBinaryFinder finder;
    GHashTable *binaries; /* by build id and path */
};

TlDebugInfo *tl_debug_info_new(TlRun *run, const TlPathMap *paths, TlBinaryFinder finder) {
    TlDebugInfo *self = g_new(TlDebugInfo, 1);
    *self = (TlDebugInfo){
        run, paths, finder,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tl_binary_free)};
    return self;
}

void tl_debug_info_free(TlDebugInfo *self) {
    g_hash_table_unref(self->binaries);
    g_free(self);
}

TlBinary *tl_debug_info_get_binary(TlDebugInfo *self, const char *path, const guint8 *build_id,
                                   gsize build_id_size) {
    g_autofree char *id_text = g_base64_encode(build_id, build_id_size);
    g_autofree char *key = g_strconcat(id_text, " ", path, NULL);
    TlBinary *binary = g_hash_table_lookup(self->binaries, key);

    if (binary == NULL) {
        g_autoptr(GBytes) id = g_bytes_new(build_id, build_id_size);
        binary = tl_binary_new(self->run, self->paths, self->finder, path, id);
        g_hash_table_insert(self->binaries, g_steal_pointer(&key), binary);
    }
    return binary;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

char *tl_debug_info_dup_producers(const TlDebugInfo *self) {
    g_autoptr(GHashTable) producers = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iterator;
    gpointer binary;
    guint count;

    g_hash_table_iter_init(&iterator, self->binaries);
    while (g_hash_table_iter_next(&iterator, NULL, &binary))
        tl_binary_collect_producers(binary, producers);

    g_autofree char **lines = (char **)g_hash_table_get_keys_as_array(producers, &count);
    qsort((void *)lines, count, sizeof *lines, compare_strings);
    return count > 0 ? g_strjoinv("\n", lines) : NULL;
}
