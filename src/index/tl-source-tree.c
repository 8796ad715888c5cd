#include "tl-source-tree.h"

#include "tl-files.h"
#include "tl-language.h"
#include "tl-litter.h"

#include <dirent.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define COMMAND_FILE "compile_commands.json"

enum {
    MOST_ENTRIES = 1000000,
    DEEPEST_COMMAND_FILE = 2,
};

typedef struct {
    TlSourceTree *tree;
    const char *root;
    GCancellable *cancellable;
    guint n_entries;
} Walk;

gint64 tl_source_tree_get_date(const char *path) {
    GStatBuf status;
    return g_stat(path, &status) == 0 ? status.st_mtime : 0;
}

/* A link to another of the project's files would be indexed twice. */
static gboolean is_own_file(const Walk *walk, const char *path, unsigned char type) {
    if (type != DT_LNK)
        return type == DT_REG;

    g_autofree char *real = tl_files_dup_real_path(path);
    return tl_files_relative(walk->root, real) == NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static unsigned char get_type(const struct dirent *entry, const char *path) {
    GStatBuf status;

    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type;
    return g_lstat(path, &status) == 0 ? IFTODT(status.st_mode) : DT_UNKNOWN;
}

static void visit(Walk *walk, const char *folder, guint depth) {
    if (depth <= DEEPEST_COMMAND_FILE && tl_files_has(folder, COMMAND_FILE))
        g_ptr_array_add(walk->tree->command_files, g_build_filename(folder, COMMAND_FILE, NULL));
    DIR *listing =
        depth > 0 && tl_is_litter(folder, strrchr(folder, '/') + 1, TRUE) ? NULL : opendir(folder);
    if (listing == NULL)
        return;

    for (const struct dirent *entry; ++walk->n_entries <= MOST_ENTRIES &&
                                     !g_cancellable_is_cancelled(walk->cancellable) &&
                                     (entry = readdir(listing)) != NULL;) {
        const TlWrittenIn language = tl_language_of(entry->d_name);
        if (entry->d_name[0] == '.' || (language == TL_WRITTEN_IN_OTHER && entry->d_type == DT_REG))
            continue;

        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        const unsigned char type = get_type(entry, path);
        if (type == DT_DIR) {
            visit(walk, path, depth + 1);
        } else if (language != TL_WRITTEN_IN_OTHER && is_own_file(walk, path, type)) {
            g_ptr_array_add(walk->tree->paths, g_steal_pointer(&path));
            walk->tree->has_cxx |= language == TL_WRITTEN_IN_CXX;
        }
    }
    closedir(listing);
}

static int by_name(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int newest_first(gconstpointer a, gconstpointer b) {
    const gint64 later = tl_source_tree_get_date(*(const char *const *)b) -
                         tl_source_tree_get_date(*(const char *const *)a);
    return later != 0 ? (int)CLAMP(later, -1, 1) : by_name(a, b);
}

TlSourceTree *tl_source_tree_new(const char *folder, GCancellable *cancellable, GError **error) {
    g_autoptr(TlSourceTree) self = g_new0(TlSourceTree, 1);
    Walk walk = {self, folder, cancellable};

    self->paths = g_ptr_array_new_with_free_func(g_free);
    self->command_files = g_ptr_array_new_with_free_func(g_free);
    visit(&walk, folder, 0);
    if (walk.n_entries > MOST_ENTRIES) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_OPEN_FILES,
                    _("The project has more than %d files. Move its data out of its folder, or "
                      "open a smaller one."),
                    MOST_ENTRIES);
        return NULL;
    }
    g_ptr_array_sort(self->paths, by_name);
    g_ptr_array_sort(self->command_files, newest_first);
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}

void tl_source_tree_free(TlSourceTree *self) {
    g_ptr_array_unref(self->paths);
    g_ptr_array_unref(self->command_files);
    g_free(self);
}
