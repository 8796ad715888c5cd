#include "tl-walk.h"

#include "tl-file-kind.h"
#include "tl-files.h"
#include "tl-litter.h"

enum {
    MOST_ENTRIES = 200000
};

static void walk(const char *top, const char *subfolder, guint depth, guint *n_seen,
                 GPtrArray *files) {
    g_autofree char *folder = g_build_filename(top, subfolder, NULL);
    g_auto(GStrv) names = tl_files_list(folder);
    g_autoptr(GPtrArray) subfolders = g_ptr_array_new_with_free_func(g_free);

    for (char **name = names; *name != NULL && ++*n_seen <= MOST_ENTRIES; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (**name == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(files, g_build_filename(subfolder, *name, NULL));
        else if (depth > 0 && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
                 !tl_is_litter(path, *name, TRUE))
            g_ptr_array_add(subfolders, g_build_filename(subfolder, *name, NULL));
    }
    for (guint i = 0; i < subfolders->len && *n_seen < MOST_ENTRIES; i++)
        walk(top, subfolders->pdata[i], depth - 1, n_seen, files);
}

GPtrArray *tl_walk_list(const char *folder, guint depth) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    guint n_seen = 0;

    walk(folder, "", depth, &n_seen, files);
    return files;
}

GPtrArray *tl_walk_list_sources(const char *folder, guint depth) {
    g_autoptr(GPtrArray) files = tl_walk_list(folder, depth);
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < files->len; i++)
        if (tl_file_language_of(files->pdata[i]) != TL_LANGUAGE_NONE)
            g_ptr_array_add(sources, g_steal_pointer(&files->pdata[i]));
    return sources;
}
