#include "tl-dependents.h"

#include "tl-source-scan.h"

typedef struct {
    GHashTable *users;   /* from a file's or module's name to the sources that need it */
    GHashTable *modules; /* from a source to the names of the modules that it defines */
} Graph;

static void add_to_list(GHashTable *lists, const char *key, const char *item) {
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (list == NULL) {
        list = g_ptr_array_new();
        g_hash_table_insert(lists, g_strdup(key), list);
    }
    g_ptr_array_add(list, (gpointer)item);
}

static void add_user(const Graph *graph, const GPtrArray *needs, const char *source) {
    for (guint i = 0; i < needs->len; i++) {
        g_autofree char *name = g_path_get_basename(needs->pdata[i]);
        add_to_list(graph->users, name, source);
    }
}

static void add_source(const Graph *graph, const char *source, GStringChunk *names) {
    g_autoptr(TlSourceScan) scan = tl_source_scan_new(source);

    add_user(graph, scan->includes, source);
    add_user(graph, scan->system_includes, source);
    add_user(graph, scan->used_modules, source);
    for (guint i = 0; i < scan->defined_modules->len; i++)
        add_to_list(graph->modules, source,
                    g_string_chunk_insert(names, scan->defined_modules->pdata[i]));
}

/* Each name is followed once, so the search ends even if headers include each other. */
static void take_users(const Graph *graph, const char *name, GHashTable *seen, GPtrArray *queue) {
    const GPtrArray *users = g_hash_table_lookup(graph->users, name);

    for (guint i = 0; users != NULL && i < users->len; i++)
        if (g_hash_table_add(seen, users->pdata[i]))
            g_ptr_array_add(queue, users->pdata[i]);
    g_hash_table_remove(graph->users, name);
}

GPtrArray *tl_dependents_find(const GPtrArray *sources, const GPtrArray *changed,
                              GHashTable *stale_modules) {
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) modules = g_hash_table_new_similar(users);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *queue = g_ptr_array_new();
    const Graph graph = {users, modules};

    for (guint i = 0; i < sources->len; i++)
        add_source(&graph, sources->pdata[i], names);
    for (guint i = 0; i < changed->len; i++) {
        g_hash_table_add(seen, changed->pdata[i]);
        g_ptr_array_add(queue, changed->pdata[i]);
    }
    for (guint i = 0; i < queue->len; i++) {
        const GPtrArray *defined = g_hash_table_lookup(modules, queue->pdata[i]);
        g_autofree char *name = g_path_get_basename(queue->pdata[i]);

        take_users(&graph, name, seen, queue);
        for (guint m = 0; defined != NULL && m < defined->len; m++) {
            take_users(&graph, defined->pdata[m], seen, queue);
            g_hash_table_add(stale_modules, g_strdup(defined->pdata[m]));
        }
    }
    return g_ptr_array_remove_range(queue, 0, changed->len);
}
