#include "tl-text-search.h"

#include "tl-litter.h"
#include "tl-workers.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough to see that a file is binary, and all of most source files. */
enum {
    FIRST_READ = 64 * 1024
};

typedef struct {
    gboolean is_folder;
    char path[];
} Entry;

typedef struct {
    const TlTextSearch *search;
    GCancellable *cancellable;

    GMutex lock; /* of the fields below */
    GCond has_work;
    GQueue entries;
    guint n_busy;
    TlTextSearchSummary summary;
} Walk;

typedef enum {
    READ_TEXT,
    READ_BINARY,
    READ_FAILED,
} ReadResult;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

static Entry *new_entry(const char *folder, const char *name) {
    Entry *entry = g_malloc0(sizeof(Entry) + strlen(folder) + 1 + strlen(name) + 1);

    g_stpcpy(g_stpcpy(g_stpcpy(entry->path, folder), *name != '\0' ? "/" : ""), name);
    return entry;
}

/* A link counts as what it leads to only if that is a file. */
static int find_type(DIR *folder, const struct dirent *item) {
    struct stat status;
    int type = item->d_type;

    if (type == DT_UNKNOWN &&
        fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        type = IFTODT(status.st_mode);
    if (type == DT_LNK && fstatat(dirfd(folder), item->d_name, &status, 0) == 0 &&
        S_ISREG(status.st_mode))
        type = DT_REG;
    return type;
}

static gboolean list_folder(const char *path, GQueue *entries) {
    g_autoptr(DIR) folder = opendir(path);

    for (const struct dirent *item = NULL; folder != NULL && (item = readdir(folder)) != NULL;) {
        const int type = find_type(folder, item);
        if ((type != DT_REG && type != DT_DIR) || g_str_equal(item->d_name, ".") ||
            g_str_equal(item->d_name, ".."))
            continue;

        g_autofree Entry *entry = new_entry(path, item->d_name);
        entry->is_folder = type == DT_DIR;
        if (!tl_is_litter(entry->path, item->d_name, entry->is_folder))
            g_queue_push_tail(entries, g_steal_pointer(&entry));
    }
    return folder != NULL;
}

static gboolean read_up_to(int fd, gsize size, GString *text) {
    gsize done = text->len;
    ssize_t count = 1;

    g_string_set_size(text, size);
    while (done < size && (count = read(fd, text->str + done, size - done)) > 0)
        done += count;
    g_string_truncate(text, done);
    return count >= 0;
}

static ReadResult read_open_file(int fd, GString *text) {
    struct stat status;

    g_string_truncate(text, 0);
    if (fstat(fd, &status) != 0 || !read_up_to(fd, MIN(status.st_size, FIRST_READ), text))
        return READ_FAILED;
    if (memchr(text->str, '\0', text->len) != NULL)
        return READ_BINARY;
    return status.st_size <= TL_TEXT_SEARCH_MOST_MEGABYTES * 1000L * 1000 &&
                   read_up_to(fd, status.st_size, text)
               ? READ_TEXT
               : READ_FAILED;
}

static gboolean search_file(const TlTextSearch *search, const char *path, GString *text,
                            GArray *matches) {
    const char *unsaved =
        search->unsaved != NULL ? g_hash_table_lookup(search->unsaved, path) : NULL;

    if (unsaved != NULL) {
        g_string_assign(text, unsaved);
    } else {
        const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (fd < 0)
            return FALSE;

        const ReadResult result = read_open_file(fd, text);
        close(fd);
        if (result != READ_TEXT)
            return result == READ_BINARY;
    }
    return tl_pattern_find(search->pattern, text->str, text->len, search->most_matches + 1,
                           matches);
}

static void report(Walk *walk, const char *path, GArray *matches) {
    const guint room = walk->search->most_matches - walk->summary.n_matches;

    walk->summary.is_cut |= matches->len > room;
    g_array_set_size(matches, MIN(matches->len, room));
    if (matches->len == 0)
        return;
    walk->summary.n_matches += matches->len;
    walk->summary.n_files++;
    walk->search->found(path, matches, walk->search->user_data);
}

static Entry *wait_for_entry(Walk *walk) {
    while (walk->entries.length == 0 && walk->n_busy > 0)
        g_cond_wait(&walk->has_work, &walk->lock);
    if (walk->summary.is_cut || g_cancellable_is_cancelled(walk->cancellable))
        return NULL;
    return g_queue_pop_head(&walk->entries);
}

static void work(gpointer data) {
    Walk *walk = data;
    g_autoptr(GString) text = g_string_new(NULL);

    g_mutex_lock(&walk->lock);
    for (Entry *entry = NULL; (entry = wait_for_entry(walk)) != NULL; g_free(entry)) {
        g_autoptr(GArray) matches = tl_pattern_matches_new();
        GQueue inside = G_QUEUE_INIT;

        walk->n_busy++;
        g_mutex_unlock(&walk->lock);
        const gboolean is_done = entry->is_folder
                                     ? list_folder(entry->path, &inside)
                                     : search_file(walk->search, entry->path, text, matches);
        g_mutex_lock(&walk->lock);
        walk->n_busy--;

        walk->summary.n_skipped += !is_done;
        report(walk, entry->path, matches);
        while (inside.length > 0)
            g_queue_push_head_link(&walk->entries, g_queue_pop_tail_link(&inside));
        if (entry->is_folder || walk->n_busy == 0)
            g_cond_broadcast(&walk->has_work);
    }
    g_mutex_unlock(&walk->lock);
}

TlTextSearchSummary tl_text_search_run(const TlTextSearch *search, GCancellable *cancellable) {
    Walk walk = {search, cancellable};
    Entry *root = new_entry(search->folder, "");

    root->is_folder = TRUE;
    g_mutex_init(&walk.lock);
    g_cond_init(&walk.has_work);
    g_queue_push_head(&walk.entries, root);
    tl_workers_run(tl_workers_count(), work, &walk);
    g_queue_clear_full(&walk.entries, g_free);
    g_cond_clear(&walk.has_work);
    g_mutex_clear(&walk.lock);
    return walk.summary;
}
