#include "tl-finder-files.h"

#include "tl-files.h"
#include "tl-litter.h"

enum {
    MOST_FILES = 1000000
};

static void add_file(GArray *files, const char *path, const char *root) {
    TlFinderFile file = {g_strdup(path)};
    const char *slash = strrchr(file.path, '/');

    file.shown = root != NULL ? tl_files_relative(root, file.path) : file.path;
    file.name = slash != NULL ? slash + 1 : file.path;
    file.lower = g_ascii_strdown(file.shown, -1);
    g_array_append_val(files, file);
}

static void add_folder(GArray *files, const char *path, const char *root,
                       GCancellable *cancellable) {
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    g_autoptr(GFileEnumerator) entries = g_file_enumerate_children(
        folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
        G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, cancellable, NULL);
    GFileInfo *info = NULL;

    while (entries != NULL && files->len < MOST_FILES &&
           g_file_enumerator_iterate(entries, &info, NULL, cancellable, NULL) && info != NULL) {
        const GFileType type = g_file_info_get_file_type(info);
        g_autofree char *entry = g_build_filename(path, g_file_info_get_name(info), NULL);

        if (tl_is_litter(entry, g_file_info_get_name(info), type == G_FILE_TYPE_DIRECTORY))
            continue;
        if (type == G_FILE_TYPE_DIRECTORY)
            add_folder(files, entry, root, cancellable);
        else if (type == G_FILE_TYPE_REGULAR || g_file_test(entry, G_FILE_TEST_IS_REGULAR))
            add_file(files, entry, root);
    }
}

static void add_sources(GArray *files, const TlSymbols *symbols) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (TlFunctionId f = 0; f < tl_symbols_get_n_functions(symbols); f++) {
        const TlFunction *function = tl_symbols_get_function(symbols, f);
        if (function->file != NULL && !function->is_system &&
            g_hash_table_add(seen, (gpointer)function->file))
            add_file(files, function->file, NULL);
    }
}

static void clear_file(gpointer data) {
    const TlFinderFile *file = data;

    g_free(file->path);
    g_free(file->lower);
}

static int by_path(gconstpointer a, gconstpointer b) {
    return strcmp(((const TlFinderFile *)a)->lower, ((const TlFinderFile *)b)->lower);
}

GArray *tl_finder_files_list(const char *folder, TlRun *run, GCancellable *cancellable) {
    GArray *files = g_array_new(FALSE, FALSE, sizeof(TlFinderFile));

    g_array_set_clear_func(files, clear_file);
    if (folder != NULL)
        add_folder(files, folder, folder, cancellable);
    else if (run != NULL)
        add_sources(files, tl_run_get_symbols(run));
    g_array_sort(files, by_path);
    return files;
}
