#include "tl-drafts.h"

#include "tl-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A project's folder holds OWNER.lock for each window, and OWNER.NAME.draft for each text. The
 * kernel gives the lock up when its process ends, however that happens. */
#define SUFFIX ".draft"
/* Format 1: that number, the file's path, its bytes and the text. */
#define DRAFT_TYPE "(y^ay@ays)"

enum {
    FORMAT = 1
};

struct TlDrafts {
    char *folder;
    char *owner;
    int lock; /* -1 until there is a draft */
};

TlDraft *tl_draft_new(const char *name, const char *file, GBytes *base, const char *text) {
    TlDraft *self = g_new(TlDraft, 1);

    *self = (TlDraft){g_strdup(name), g_strdup(file), g_bytes_ref(base), g_strdup(text)};
    return self;
}

void tl_draft_free(TlDraft *self) {
    g_free(self->name);
    g_free(self->file);
    g_bytes_unref(self->base);
    g_free(self->text);
    g_free(self);
}

TlDrafts *tl_drafts_new(const char *project) {
    TlDrafts *self = g_new(TlDrafts, 1);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, project, -1);

    *self = (TlDrafts){g_build_filename(g_get_user_state_dir(), "tautline", "drafts", key, NULL),
                       g_uuid_string_random(), -1};
    return self;
}

static char *dup_lock_path(const TlDrafts *self, const char *owner) {
    return g_strconcat(self->folder, "/", owner, ".lock", NULL);
}

static char *dup_draft_path(const TlDrafts *self, const char *name) {
    return g_strconcat(self->folder, "/", self->owner, ".", name, SUFFIX, NULL);
}

void tl_drafts_free(TlDrafts *self) {
    g_autofree char *lock = dup_lock_path(self, self->owner);

    if (self->lock >= 0) {
        g_unlink(lock);
        close(self->lock);
    }
    g_free(self->folder);
    g_free(self->owner);
    g_free(self);
}

static gboolean take_lock(TlDrafts *self, GError **error) {
    g_autofree char *path = dup_lock_path(self, self->owner);

    if (self->lock >= 0)
        return TRUE;
    if (g_mkdir_with_parents(self->folder, S_IRWXU) != 0 ||
        (self->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) < 0)
        return tl_files_fail_to_write(path, errno, error);
    /* Where a file system has no locks, a second window shows these drafts too. Nothing is lost. */
    flock(self->lock, LOCK_EX);
    return TRUE;
}

static gboolean is_alive(const char *lock_path) {
    const int lock = open(lock_path, O_RDWR | O_CLOEXEC);

    if (lock < 0)
        return FALSE;

    const gboolean is_held = flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(lock);
    return is_held;
}

static TlDraft *read_draft(const char *path, const char *name) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    g_autoptr(GVariant) base = NULL;
    g_autofree char *source = NULL;
    g_autofree char *text = NULL;
    guint8 format = 0;

    if (bytes == NULL)
        return NULL;

    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(yayays)"), bytes, FALSE));
    g_variant_get(stored, DRAFT_TYPE, &format, &source, &base, &text);
    if (format != FORMAT || !g_variant_is_normal_form(stored) || !g_path_is_absolute(source))
        return NULL;

    g_autoptr(GBytes) base_bytes = g_variant_get_data_as_bytes(base);
    return tl_draft_new(name, source, base_bytes, text);
}

/* Of two windows that open at once, only one can rename it. */
static TlDraft *adopt(TlDrafts *self, const char *path) {
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *own_path = dup_draft_path(self, name);
    g_autoptr(TlDraft) draft = read_draft(path, name);

    if (draft == NULL || !take_lock(self, NULL) || g_rename(path, own_path) != 0)
        return NULL;
    return g_steal_pointer(&draft);
}

GPtrArray *tl_drafts_claim(TlDrafts *self) {
    GPtrArray *drafts = g_ptr_array_new_with_free_func((GDestroyNotify)tl_draft_free);
    g_auto(GStrv) names = tl_files_list(self->folder);

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *owner = g_strndup(*name, strcspn(*name, "."));
        g_autofree char *lock = dup_lock_path(self, owner);
        g_autofree char *path = g_build_filename(self->folder, *name, NULL);
        if (g_str_equal(owner, self->owner) || is_alive(lock))
            continue;

        /* The others are locks, and writes that were cut short. */
        TlDraft *draft = NULL;
        if (!g_str_has_suffix(path, SUFFIX))
            g_unlink(path);
        else if ((draft = adopt(self, path)) != NULL)
            g_ptr_array_add(drafts, draft);
    }
    return drafts;
}

gboolean tl_drafts_write(TlDrafts *self, const TlDraft *draft, GError **error) {
    g_autofree char *path = dup_draft_path(self, draft->name);
    g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new(
        DRAFT_TYPE, FORMAT, draft->file,
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, draft->base, TRUE), draft->text));

    return take_lock(self, error) &&
           g_file_set_contents_full(path, g_variant_get_data(stored),
                                    (gssize)g_variant_get_size(stored),
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    S_IRUSR | S_IWUSR, error);
}

void tl_drafts_remove(TlDrafts *self, const char *name) {
    g_autofree char *path = dup_draft_path(self, name);
    g_unlink(path);
}
