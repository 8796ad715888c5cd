#include "tl-cache.h"

#include "tl-files.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/stat.h>

#define MOST_BYTES (G_GINT64_CONSTANT(20) << 30)
#define SEAL_SUFFIX ".seal"
#define FINE_TICK (20 * G_TIME_SPAN_MILLISECOND)
#define COARSE_TICK (2 * G_TIME_SPAN_SECOND)

typedef struct {
    char *path;
    gint64 size;
    gint64 used;
} Entry;

char *tl_cache_dup_folder(void) {
    return g_build_filename(g_get_user_cache_dir(), "tautline", "traces", NULL);
}

static char *dup_path(const char *key) {
    g_autofree char *folder = tl_cache_dup_folder();
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);

    return g_build_filename(folder, name, NULL);
}

char *tl_cache_dup_stamp(const char *path) {
    struct stat s;

    if (stat(path, &s) != 0)
        return g_strdup("");
    return g_strdup_printf("%ju %jd %jd.%ld %jd.%ld", (uintmax_t)s.st_ino, (intmax_t)s.st_size,
                           (intmax_t)s.st_mtim.tv_sec, s.st_mtim.tv_nsec,
                           (intmax_t)s.st_ctim.tv_sec, s.st_ctim.tv_nsec);
}

gboolean tl_cache_wait_until_settled(const char *path) {
    struct stat s;

    if (stat(path, &s) != 0)
        return TRUE;

    const gint64 age =
        g_get_real_time() - (s.st_ctim.tv_sec * G_TIME_SPAN_SECOND + s.st_ctim.tv_nsec / 1000);
    if (s.st_ctim.tv_nsec == 0)
        return ABS(age) > COARSE_TICK;
    if (age < FINE_TICK)
        g_usleep(FINE_TICK - MAX(age, 0));
    return TRUE;
}

/* A file that nobody has touched, on a machine that has stayed up, still holds what was written.
 * Any other has to be checked. */
static char *dup_seal(const char *path) {
    g_autofree char *stamp = tl_cache_dup_stamp(path);
    g_autofree char *boot = NULL;

    if (!g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL))
        boot = g_uuid_string_random();
    return g_strconcat(stamp, " ", boot, NULL);
}

static void seal(const char *path) {
    /* With so old a date, even a write within the same tick shows. */
    static const struct timespec long_ago[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = 1}};
    g_autofree char *seal_path = g_strconcat(path, SEAL_SUFFIX, NULL);

    utimensat(AT_FDCWD, path, long_ago, 0);
    g_autofree char *text = dup_seal(path);
    g_file_set_contents_full(seal_path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

TlStore *tl_cache_open(const char *key) {
    g_autofree char *path = dup_path(key);
    g_autofree char *seal_path = g_strconcat(path, SEAL_SUFFIX, NULL);
    g_autofree char *expected = dup_seal(path);
    g_autofree char *found = NULL;
    const gboolean is_trusted =
        g_file_get_contents(seal_path, &found, NULL, NULL) && g_str_equal(found, expected);
    TlStore *store = tl_store_open(path, is_trusted);

    if (store != NULL && is_trusted)
        utimensat(AT_FDCWD, seal_path, NULL, 0);
    else if (store != NULL)
        seal(path);
    return store;
}

static int by_latest_use(gconstpointer a, gconstpointer b) {
    const gint64 difference = ((const Entry *)b)->used - ((const Entry *)a)->used;
    return (difference > 0) - (difference < 0);
}

static void clear_entry(gpointer data) {
    g_free(((Entry *)data)->path);
}

static void remove_entry(const char *path) {
    g_autofree char *seal_path = g_strconcat(path, SEAL_SUFFIX, NULL);

    g_unlink(path);
    g_unlink(seal_path);
}

/* The draft of a process that was killed. An empty one may be about to get its lock. */
static void remove_if_abandoned(const char *path, const struct stat *status) {
    const int descriptor = status->st_size > 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;

    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        g_unlink(path);
    g_close(descriptor, NULL);
}

static void trim(const char *spared) {
    g_autofree char *folder = tl_cache_dup_folder();
    g_auto(GStrv) names = tl_files_list(folder);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));

    gint64 total = 0;

    g_array_set_clear_func(entries, clear_entry);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *seal_path = g_strconcat(path, SEAL_SUFFIX, NULL);
        struct stat file;
        struct stat its_seal;

        if (g_str_has_suffix(path, SEAL_SUFFIX) || stat(path, &file) != 0)
            continue;
        if (stat(seal_path, &its_seal) == 0)
            g_array_append_vals(entries, &(Entry){g_strdup(path), file.st_size, its_seal.st_mtime},
                                1);
        else
            remove_if_abandoned(path, &file);
    }

    g_array_sort(entries, by_latest_use);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        total += entry->size;
        if (total > MOST_BYTES && !g_str_equal(entry->path, spared))
            remove_entry(entry->path);
    }
}

TlStore *tl_cache_new_store(const char *key) {
    g_autofree char *path = dup_path(key);

    /* What is there is stale, and its room may be needed. */
    remove_entry(path);
    trim(path);
    return tl_store_new_to_keep(path);
}

void tl_cache_keep(const char *key, TlStore *store) {
    g_autofree char *path = dup_path(key);

    if (tl_store_keep(store))
        seal(path);
    tl_store_unname(store);
    trim(path);
}
