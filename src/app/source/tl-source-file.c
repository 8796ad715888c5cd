#include "tl-source-file.h"

#include "tl-text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Beyond these a text view stops answering. */
enum {
    MOST_MEGABYTES = 16,
    MOST_BYTES_A_LINE = 100000,
};

static gboolean fail(GError **error, int cause) {
    const char *message = NULL;

    if (cause == ENOENT)
        message = _("It was moved or deleted.");
    else if (cause == ENOSPC || cause == EDQUOT)
        message = _("The disk is full. Free some space, then save again.");
    else if (cause == EROFS)
        message = _("It is on a read-only disk.");

    if (message != NULL)
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), message);
    else
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), "%s.", g_strerror(cause));
    return FALSE;
}

/* The superuser may write anything, but a file that nobody may write is meant to stay as it is. */
static gboolean is_writable(const char *path, const struct stat *status) {
    return (status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 && access(path, W_OK) == 0;
}

static GBytes *load(const char *path, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_load_bytes(file, NULL, NULL, error);
}

static gboolean check_text(GBytes *bytes, GError **error) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const gboolean is_wide = tl_text_find_wide_charset(bytes) != NULL;
    gsize line_start = 0;

    for (gsize i = 0; i < size; i++) {
        if (text[i] == '\n' || text[i] == '\r') {
            line_start = i + 1;
        } else if (text[i] == '\0' && !is_wide) {
            g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                                _("It holds binary data, or UTF-16 without a byte order mark."));
            return FALSE;
        } else if (i - line_start >= MOST_BYTES_A_LINE) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("It has a line of more than %'d bytes. Open it in another editor."),
                        MOST_BYTES_A_LINE);
            return FALSE;
        }
    }
    return TRUE;
}

TlSourceFile *tl_source_file_read(const char *path, GError **error) {
    struct stat status;

    if (stat(path, &status) != 0) {
        fail(error, errno == ENOTDIR ? ENOENT : errno);
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                            _("It is not an ordinary file."));
        return NULL;
    }
    if (status.st_size > MOST_MEGABYTES * 1000L * 1000) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("It is larger than %d MB. Open it in another editor."), MOST_MEGABYTES);
        return NULL;
    }

    g_autoptr(GBytes) bytes = load(path, error);
    if (bytes == NULL || !check_text(bytes, error))
        return NULL;

    TlSourceFile *self = g_new(TlSourceFile, 1);
    *self = (TlSourceFile){g_steal_pointer(&bytes), status.st_mtime, is_writable(path, &status)};
    return self;
}

void tl_source_file_free(TlSourceFile *self) {
    g_bytes_unref(self->bytes);
    g_free(self);
}

/* These three return 0 or the number of the error. */
static int overwrite(int fd, GBytes *bytes) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    for (gsize done = 0; done < size;) {
        const ssize_t count = pwrite(fd, data + done, size - done, (off_t)done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += MAX(count, 0);
    }
    return ftruncate(fd, (off_t)size) == 0 && fsync(fd) == 0 ? 0 : errno;
}

static int replace_by_renaming(const char *path, const struct stat *status, GBytes *bytes) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(folder, ".tautline-XXXXXX~", NULL);
    const int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);

    if (fd < 0)
        return errno;

    g_autoptr(GFile) old_file = g_file_new_for_path(path);
    g_autoptr(GFile) new_file = g_file_new_for_path(draft);
    g_autoptr(GFileInfo) attributes =
        g_file_query_info(old_file, "xattr::*,xattr-sys::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);
    if (attributes != NULL)
        g_file_set_attributes_from_info(new_file, attributes, G_FILE_QUERY_INFO_NONE, NULL, NULL);

    int cause = overwrite(fd, bytes);
    if (cause == 0 && (fchown(fd, status->st_uid, status->st_gid) != 0 ||
                       fchmod(fd, status->st_mode & ALLPERMS) != 0 || rename(draft, path) != 0))
        cause = errno;
    close(fd);
    if (cause != 0)
        g_unlink(draft);
    return cause;
}

/* Takes the space first, so that a full disk is met before a byte has changed. */
static int replace_in_place(const char *path, GBytes *old_bytes, GBytes *bytes) {
    const int fd = open(path, O_RDWR | O_CLOEXEC);
    const off_t size = (off_t)g_bytes_get_size(bytes);

    if (fd < 0)
        return errno;

    int cause = size > 0 ? posix_fallocate(fd, 0, size) : 0;
    if (cause == 0)
        cause = overwrite(fd, bytes);
    if (cause != 0)
        overwrite(fd, old_bytes);
    close(fd);
    return cause;
}

static gboolean create(const char *path, GBytes *bytes, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    return g_file_set_contents_full(path, data, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    DEFFILEMODE, error);
}

gboolean tl_source_file_replace(const char *path, GBytes *bytes, GBytes *expected, GError **error) {
    g_autofree char *target = realpath(path, NULL);
    struct stat status;

    if (target == NULL || stat(target, &status) != 0)
        return errno == ENOENT ? create(path, bytes, error) : fail(error, errno);
    if (!S_ISREG(status.st_mode) || !is_writable(target, &status)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                            _("It is read-only. Make it writable, then save again."));
        return FALSE;
    }

    g_autoptr(GBytes) old_bytes = load(target, error);
    if (old_bytes == NULL)
        return FALSE;
    if (expected != NULL && !g_bytes_equal(old_bytes, expected)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                            _("Another program has changed it."));
        return FALSE;
    }

    /* A new file would lose the other names, and needs rights to the folder and to the owner. */
    int cause = status.st_nlink > 1 ? EPERM : replace_by_renaming(target, &status, bytes);
    if (cause == EPERM || cause == EACCES || cause == EBUSY)
        cause = replace_in_place(target, old_bytes, bytes);
    return cause == 0 || fail(error, cause);
}
