#include "tl-store.h"

#include "tl-workers.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    ALIGNMENT = 8,
    PAGE = 4096,
    SHELF_SIZE = 1 << 20
};

#define OFFSET_MASK ((G_GUINT64_CONSTANT(1) << TL_PLACE_OFFSET_BITS) - 1)

typedef struct {
    guint64 offset;
    guint64 size;
    guint64 checksum;
} Extent;

/* The end of a kept file, after an Extent for each segment. */
typedef struct {
    TlStorePlace root;
    guint64 n_segments;
    guint64 checksum; /* of the extents and the fields above */
} Trailer;

struct TlStore {
    char *folder;
    char *kept_path;
    char *draft_path;
    GMutex file_mutex;
    gsize allowance;
    int descriptor;
    gboolean has_failed;
    guint64 file_size;

    GMutex mutex;
    GArray *extents;
    GPtrArray *copies; /* by segment; NULL for those in the file */

    char *mapping;
    const char **segments;
    TlStorePlace root;
};

TlStore *tl_store_new(const char *folder, gsize allowance) {
    TlStore *self = g_new0(TlStore, 1);

    self->folder = g_strdup(folder);
    self->allowance = allowance;
    self->descriptor = -1;
    self->extents = g_array_new(FALSE, TRUE, sizeof(Extent));
    self->copies = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&self->file_mutex);
    g_mutex_init(&self->mutex);
    return self;
}

TlStore *tl_store_new_to_keep(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    TlStore *self = tl_store_new(folder, 0);

    self->kept_path = g_strdup(path);
    return self;
}

void tl_store_unname(TlStore *self) {
    if (self->draft_path != NULL)
        g_unlink(self->draft_path);
    g_clear_pointer(&self->draft_path, g_free);
}

void tl_store_free(TlStore *self) {
    if (self->mapping != NULL)
        munmap(self->mapping, self->file_size);
    if (self->descriptor >= 0)
        close(self->descriptor);
    tl_store_unname(self);
    g_mutex_clear(&self->file_mutex);
    g_mutex_clear(&self->mutex);
    g_array_unref(self->extents);
    g_ptr_array_unref(self->copies);
    g_free(self->segments);
    g_free(self->draft_path);
    g_free(self->kept_path);
    g_free(self->folder);
    g_free(self);
}

TlStorePlace tl_store_claim(TlStore *self) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

    g_ptr_array_add(self->copies, NULL);
    g_array_set_size(self->extents, self->copies->len);
    return (TlStorePlace)(self->copies->len - 1) << TL_PLACE_OFFSET_BITS;
}

static void make_file(TlStore *self) {
    g_autofree char *path = g_build_filename(self->folder, "draft-XXXXXX", NULL);

    g_mkdir_with_parents(self->folder, 0700);
    self->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    self->has_failed = self->descriptor < 0;
    if (self->has_failed)
        return;
    flock(self->descriptor, LOCK_SH);
    if (self->kept_path != NULL)
        self->draft_path = g_steal_pointer(&path);
    else
        g_unlink(path);
}

static gboolean write_all(int descriptor, const char *bytes, const Extent *extent) {
    struct rlimit limit;

    /* A write past this limit would end the process. */
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && extent->offset + extent->size > limit.rlim_cur)
        return FALSE;
    for (gsize done = 0; done < extent->size;) {
        const ssize_t count = TEMP_FAILURE_RETRY(
            pwrite(descriptor, bytes + done, extent->size - done, (off_t)(extent->offset + done)));
        if (count <= 0)
            return FALSE;
        done += count;
    }
    /* NFS tells of a full disk only when a descriptor is closed. */
    return close(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) == 0;
}

/* FALSE if the bytes have to stay in memory. */
static gboolean write_out(TlStore *self, const char *bytes, Extent *extent) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->file_mutex);

    if (extent->size <= self->allowance) {
        self->allowance -= extent->size;
        return FALSE;
    }
    if (self->descriptor < 0 && !self->has_failed)
        make_file(self);
    extent->offset = (self->file_size + PAGE - 1) / PAGE * PAGE;
    self->has_failed = self->has_failed || !write_all(self->descriptor, bytes, extent);
    if (!self->has_failed)
        self->file_size = extent->offset + extent->size;
    return !self->has_failed;
}

void tl_store_put(TlStore *self, TlStorePlace claimed, gconstpointer bytes, gsize size) {
    Extent extent = {0, size, self->kept_path != NULL ? XXH3_64bits(bytes, size) : 0};
    gpointer copy = write_out(self, bytes, &extent) ? NULL : g_memdup2(bytes, size);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

    g_array_index(self->extents, Extent, claimed >> TL_PLACE_OFFSET_BITS) = extent;
    self->copies->pdata[claimed >> TL_PLACE_OFFSET_BITS] = copy;
}

gboolean tl_store_copy_out(TlStore *self, TlStorePlace place, gpointer bytes, gsize size) {
    g_mutex_lock(&self->mutex);
    const char *copy = self->copies->pdata[place >> TL_PLACE_OFFSET_BITS];
    const Extent extent = g_array_index(self->extents, Extent, place >> TL_PLACE_OFFSET_BITS);
    g_mutex_unlock(&self->mutex);

    if (copy != NULL) {
        memcpy(bytes, copy + (place & OFFSET_MASK), size);
        return TRUE;
    }
    return TEMP_FAILURE_RETRY(pread(self->descriptor, bytes, size,
                                    (off_t)(extent.offset + (place & OFFSET_MASK)))) ==
           (gssize)size;
}

static gboolean map_file(TlStore *self) {
    gpointer mapping = mmap(NULL, self->file_size, PROT_READ, MAP_SHARED, self->descriptor, 0);

    self->mapping = mapping != MAP_FAILED ? mapping : NULL;
    return self->mapping != NULL;
}

static void locate_segments(TlStore *self) {
    self->segments = g_new(const char *, self->extents->len);
    for (guint i = 0; i < self->extents->len; i++) {
        self->segments[i] = i < self->copies->len ? self->copies->pdata[i] : NULL;
        if (self->segments[i] == NULL && self->mapping != NULL)
            self->segments[i] = self->mapping + g_array_index(self->extents, Extent, i).offset;
    }
}

static void write_trailer(TlStore *self) {
    g_autoptr(GString) end =
        g_string_new_len(self->extents->data, (gssize)(self->extents->len * sizeof(Extent)));
    Trailer trailer = {self->root, self->extents->len, 0};

    g_string_append_len(end, (const char *)&trailer, offsetof(Trailer, checksum));
    trailer.checksum = XXH3_64bits(end->str, end->len);
    g_string_append_len(end, (const char *)&trailer.checksum, sizeof trailer.checksum);
    write_out(self, end->str, &(Extent){.size = end->len});
}

gboolean tl_store_seal(TlStore *self, TlStorePlace root, GError **error) {
    self->root = root;
    if (self->kept_path != NULL)
        write_trailer(self);
    if (self->file_size > 0 && !map_file(self)) {
        const int cause = errno;
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause),
                    _("Cannot map a file in “%s” into memory: %s."), self->folder,
                    g_strerror(cause));
        return FALSE;
    }
    locate_segments(self);
    return TRUE;
}

gboolean tl_store_keep(TlStore *self) {
    if (self->has_failed || self->draft_path == NULL ||
        g_rename(self->draft_path, self->kept_path) != 0)
        return FALSE;
    g_clear_pointer(&self->draft_path, g_free);
    return TRUE;
}

static gboolean read_trailer(TlStore *self) {
    if (self->file_size < sizeof(Trailer) || self->file_size % ALIGNMENT != 0 || !map_file(self))
        return FALSE;

    const gsize before = self->file_size - sizeof(Trailer);
    const Trailer *trailer = (const Trailer *)(self->mapping + before);
    if (trailer->n_segments > before / sizeof(Extent))
        return FALSE;

    const Extent *extents = (const Extent *)trailer - trailer->n_segments;
    const gsize size = (const char *)&trailer->checksum - (const char *)extents;
    if (XXH3_64bits(extents, size) != trailer->checksum)
        return FALSE;
    g_array_append_vals(self->extents, extents, trailer->n_segments);
    self->root = trailer->root;
    for (guint i = 0; i < self->extents->len; i++)
        if (extents[i].offset + extents[i].size > before)
            return FALSE;
    return TRUE;
}

typedef struct {
    const TlStore *store;
    _Atomic guint next;
    _Atomic gboolean is_damaged;
} Check;

static void check_segments(gpointer data) {
    Check *check = data;
    const GArray *extents = check->store->extents;

    for (guint i = check->next++; i < extents->len && !check->is_damaged; i = check->next++) {
        const Extent *extent = &g_array_index(extents, Extent, i);
        if (XXH3_64bits(check->store->segments[i], extent->size) != extent->checksum &&
            extent->size > 0)
            check->is_damaged = TRUE;
    }
}

TlStore *tl_store_open(const char *path, gboolean is_trusted) {
    g_autoptr(TlStore) self = tl_store_new(NULL, 0);
    Check check = {.store = self};

    self->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    self->file_size = MAX(lseek(self->descriptor, 0, SEEK_END), 0);
    if (!read_trailer(self))
        return NULL;
    locate_segments(self);
    if (!is_trusted)
        tl_workers_run(tl_workers_count(), check_segments, &check);
    return check.is_damaged ? NULL : g_steal_pointer(&self);
}

TlStorePlace tl_store_get_root(const TlStore *self) {
    return self->root;
}

gconstpointer tl_store_get(const TlStore *self, TlStorePlace place) {
    return self->segments[place >> TL_PLACE_OFFSET_BITS] + (place & OFFSET_MASK);
}

void tl_shelf_init(TlShelf *self, TlStore *store) {
    *self = (TlShelf){.store = store, .held = g_string_new(NULL)};
}

static void flush(TlShelf *self) {
    if (self->held->len > 0)
        tl_store_put(self->store, self->segment, self->held->str, self->held->len);
    g_string_truncate(self->held, 0);
}

TlStorePlace tl_shelf_put(TlShelf *self, gconstpointer bytes, gsize size) {
    static const char zeros[ALIGNMENT];

    if (size >= SHELF_SIZE / 16) {
        const TlStorePlace own = tl_store_claim(self->store);
        tl_store_put(self->store, own, bytes, size);
        return own;
    }
    if (self->held->len + size > SHELF_SIZE)
        flush(self);
    if (self->held->len == 0)
        self->segment = tl_store_claim(self->store);

    const TlStorePlace place = self->segment + self->held->len;
    if (size > 0)
        g_string_append_len(self->held, bytes, (gssize)size);
    g_string_append_len(self->held, zeros, size > 0 ? (gssize)(-size % ALIGNMENT) : ALIGNMENT);
    return place;
}

void tl_shelf_clear(TlShelf *self) {
    if (self->held == NULL)
        return;
    flush(self);
    g_string_free(g_steal_pointer(&self->held), TRUE);
}
