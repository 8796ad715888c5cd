#include "tl-binary-cache.h"

#include "tl-elf-file.h"
#include "tl-files.h"
#include "tl-transfer.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define MOST_BYTES (G_GINT64_CONSTANT(4) << 30)

static char *dup_folder(void) {
    return g_build_filename(g_get_user_cache_dir(), "tautline", "binaries", NULL);
}

static gboolean has_build_id(const char *path, GBytes *build_id) {
    gsize size;
    const guint8 *id = g_bytes_get_data(build_id, &size);
    g_autoptr(TlElfFile) file =
        size > 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? tl_elf_file_open(path, NULL) : NULL;

    return file != NULL && tl_elf_file_has_build_id(file, id, size);
}

static char *dup_cached_path(GBytes *build_id) {
    g_autofree char *folder = dup_folder();
    GString *path = g_string_new(folder);
    gsize size;
    const guint8 *id = g_bytes_get_data(build_id, &size);

    g_string_append_c(path, '/');
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(path, "%02x", id[i]);
    return g_string_free(path, FALSE);
}

/* It arrives in the job's own folder, so that the cache holds only whole files with the right id.
 */
static char *fetch(TlBinaryCache *self, const char *path, GBytes *build_id, const char *cached) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, path, -1);
    g_autofree char *arrived = g_build_filename(self->folder, name, NULL);
    g_autofree char *cache_folder = dup_folder();
    g_autoptr(GArray) downloads = tl_downloads_new();

    tl_downloads_add(downloads, g_strdup(path), g_strdup(arrived), -1);
    if (self->error == NULL &&
        tl_transfer_fetch(self->session, downloads, NULL, NULL, self->cancellable, &self->error) &&
        has_build_id(arrived, build_id) && tl_files_make_folder(cache_folder, NULL)) {
        g_autofree char *draft = g_strdup_printf("%s.%08x", cached, g_random_int());
        if (link(arrived, draft) == 0 || tl_files_copy(arrived, draft, NULL, NULL))
            g_rename(draft, cached);
    }
    return g_steal_pointer(&arrived);
}

static char *find(const char *path, GBytes *build_id, gpointer user_data) {
    g_autofree char *cached = dup_cached_path(build_id);

    /* The same library here may have its debug file beside it. */
    if (has_build_id(path, build_id))
        return g_strdup(path);
    if (!has_build_id(cached, build_id))
        return fetch(user_data, path, build_id, cached);
    utimensat(AT_FDCWD, cached, NULL, 0);
    return g_steal_pointer(&cached);
}

TlBinaryFinder tl_binary_cache_get_finder(TlBinaryCache *self) {
    return (TlBinaryFinder){find, self};
}

typedef struct {
    const char *name;
    gint64 size;
    gint64 used;
} Cached;

static int compare_latest_first(gconstpointer a, gconstpointer b) {
    const gint64 difference = ((const Cached *)b)->used - ((const Cached *)a)->used;
    return (difference > 0) - (difference < 0);
}

void tl_binary_cache_trim(void) {
    g_autofree char *folder = dup_folder();
    g_auto(GStrv) names = tl_files_list(folder);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(Cached));
    gint64 total = 0;

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) == 0)
            g_array_append_vals(files, &(Cached){*name, status.st_size, status.st_mtime}, 1);
    }
    g_array_sort(files, compare_latest_first);
    for (guint i = 0; i < files->len; i++) {
        const Cached *file = &g_array_index(files, Cached, i);
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        total += file->size;
        if (total > MOST_BYTES)
            g_unlink(path);
    }
}
