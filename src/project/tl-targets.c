#include "tl-targets.h"

#include "tl-files.h"
#include "tl-makefiles.h"
#include "tl-walk.h"

#define LIST_FILE "targets"

enum {
    DEEPEST_BUILD_FILE = 4
};

static int compare_names(gconstpointer a, gconstpointer b) {
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    const int order = g_str_equal(second, "all") - g_str_equal(first, "all");
    return order != 0 ? order : strverscmp(first, second);
}

static GStrv dup_sorted(GPtrArray *names) {
    g_autoptr(GStrvBuilder) sorted = g_strv_builder_new();

    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++)
        if (g_utf8_validate(names->pdata[i], -1, NULL) &&
            (i == 0 || !g_str_equal(names->pdata[i], names->pdata[i - 1])))
            g_strv_builder_add(sorted, names->pdata[i]);
    return g_strv_builder_end(sorted);
}

gboolean tl_targets_remember(GPtrArray *names, const char *build_folder, GError **error) {
    g_autofree char *path = g_build_filename(build_folder, LIST_FILE, NULL);
    g_auto(GStrv) sorted = dup_sorted(names);
    g_autofree char *text = g_strjoinv("\n", sorted);
    return tl_files_write(path, text, -1, error);
}

static GPtrArray *list_build_files(const TlBuilder *builder, const char *folder,
                                   const TlSettings *settings) {
    if (builder->target_file != NULL)
        return tl_walk_list(folder, DEEPEST_BUILD_FILE);

    g_auto(GStrv) makefiles = tl_makefiles_list(folder);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    if (*settings->makefile != '\0' || makefiles[0] != NULL)
        g_ptr_array_add(files,
                        g_strdup(*settings->makefile != '\0' ? settings->makefile : makefiles[0]));
    return files;
}

void tl_targets_read(const TlBuilder *builder, const char *folder, const TlSettings *settings,
                     GPtrArray *names) {
    g_autoptr(GPtrArray) files = list_build_files(builder, folder, settings);

    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
        g_autofree char *subfolder = g_path_get_dirname(files->pdata[i]);
        g_autofree char *text = NULL;

        if ((builder->target_file == NULL ||
             g_str_equal(strrchr(path, '/') + 1, builder->target_file)) &&
            g_file_get_contents(path, &text, NULL, NULL))
            builder->read_targets(text, subfolder, names);
    }
}

static char *read_list(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LIST_FILE, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

GStrv tl_targets_dup(TlProject *project, gboolean *are_exact) {
    g_autofree char *text = read_list(tl_project_get_state_folder(project));

    *are_exact = text != NULL;
    if (*are_exact)
        return g_strsplit(text, "\n", -1);

    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(TlInherited) inherited = tl_inherited_start();
    const TlBuilder *builder =
        tl_builder_choose(tl_project_get_folder(project), settings->build_system,
                          tl_host_get_local(), &inherited, NULL);
    if (builder != NULL)
        tl_targets_read(builder, tl_project_get_folder(project), settings, names);
    return dup_sorted(names);
}

gboolean tl_targets_are_remembered(const char *build_folder) {
    return tl_files_has(build_folder, LIST_FILE);
}

gboolean tl_targets_forget(const char *build_folder, GError **error) {
    g_autofree char *path = g_build_filename(build_folder, LIST_FILE, NULL);
    return tl_files_remove(path, error);
}

gboolean tl_targets_publish(const char *build_folder, const char *state_folder, GError **error) {
    g_autofree char *path = g_build_filename(state_folder, LIST_FILE, NULL);
    g_autofree char *text = read_list(build_folder);
    g_autofree char *before = read_list(state_folder);

    /* Replacing a file waits for the disk. */
    return text == NULL || g_strcmp0(text, before) == 0 || tl_files_write(path, text, -1, error);
}
