#include "tl-dependents.h"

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

static void add_source(const Graph *graph, const GRegex *pattern, const char *source,
                       GStringChunk *names) {
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents(source, &text, NULL, NULL))
        return;

    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const int group = g_match_info_get_match_count(match) - 1;
        g_autofree char *word = g_match_info_fetch(match, group);
        g_autofree char *name = group == 1 ? g_path_get_basename(word) : g_ascii_strdown(word, -1);

        if (group == 3)
            add_to_list(graph->modules, source, g_string_chunk_insert(names, name));
        else
            add_to_list(graph->users, name, source);
    }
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
    g_autoptr(GRegex) pattern =
        g_regex_new("^[ \\t]*(?:#?[ \\t]*include[ \\t]*[\"<']([^\">'\\n]+)|"
                    "use(?:[ \\t]*::[ \\t]*|[ \\t]+)(\\w+)|module[ \\t]+(\\w+))",
                    G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) modules = g_hash_table_new_similar(users);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *queue = g_ptr_array_new();
    const Graph graph = {users, modules};

    for (guint i = 0; i < sources->len; i++)
        add_source(&graph, pattern, sources->pdata[i], names);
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
