#include "tl-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

static gboolean fail_to_write(const char *path, GIOErrorEnum code, const char *cause,
                              GError **error) {
    g_autofree char *name = g_filename_display_name(path);

    if (code == G_IO_ERROR_NO_SPACE)
        g_set_error(error, G_IO_ERROR, code,
                    _("Cannot write “%s”: the disk is full. Free some space and try again."), name);
    else if (code == G_IO_ERROR_PERMISSION_DENIED || code == G_IO_ERROR_READ_ONLY)
        g_set_error(error, G_IO_ERROR, code,
                    _("Cannot write “%s”: it or its folder is read-only. Check the permissions, or "
                      "choose another folder."),
                    name);
    else
        g_set_error(error, G_IO_ERROR, code, _("Cannot write “%s”: %s."), name, cause);
    return FALSE;
}

gboolean tl_files_fail_to_write(const char *path, int number, GError **error) {
    return fail_to_write(path, g_io_error_from_errno(number == EDQUOT ? ENOSPC : number),
                         g_strerror(number), error);
}

gboolean tl_files_make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 || tl_files_fail_to_write(path, errno, error);
}

gboolean tl_files_write(const char *path, const char *bytes, gssize length, GError **error) {
    g_autofree char *real = tl_files_dup_real_path(path);
    g_autoptr(GError) cause = NULL;
    GStatBuf status;
    const int mode = g_stat(real, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;

    return g_file_set_contents_full(
               real, bytes, length,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, &cause) ||
           fail_to_write(path, g_io_error_from_file_error(cause->code), cause->message, error);
}

gboolean tl_files_copy(const char *from, const char *to, GCancellable *cancellable,
                       GError **error) {
    g_autoptr(GFile) source = g_file_new_for_path(from);
    g_autoptr(GFile) target = g_file_new_for_path(to);
    g_autoptr(GError) cause = NULL;
    GStatBuf status;

    if (!g_file_copy(source, target, G_FILE_COPY_NONE, cancellable, NULL, NULL, &cause))
        return fail_to_write(to, cause->code, cause->message, error);
    if (g_stat(to, &status) == 0 && (status.st_mode & S_IWUSR) == 0)
        g_chmod(to, status.st_mode | S_IWUSR);
    return TRUE;
}

gboolean tl_files_remove(const char *path, GError **error) {
    GStatBuf status;
    if (g_lstat(path, &status) != 0)
        return TRUE;

    if (S_ISDIR(status.st_mode)) {
        g_auto(GStrv) names = tl_files_list(path);
        for (char **name = names; *name != NULL; name++) {
            g_autofree char *child = g_build_filename(path, *name, NULL);
            if (!tl_files_remove(child, error))
                return FALSE;
        }
    }
    if (g_remove(path) == 0 || errno == ENOENT)
        return TRUE;

    const int cause = errno;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause),
                _("Cannot delete “%s”: %s. Check the permissions of its folder."), name,
                g_strerror(cause));
    return FALSE;
}

static int compare_names(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

int tl_files_lock(const char *path, void (*on_wait)(gpointer user_data), gpointer user_data,
                  GCancellable *cancellable, GError **error) {
    enum {
        PAUSE_MICROSECONDS = 50000
    };
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        tl_files_fail_to_write(path, errno, error);
        return -1;
    }

    /* Any other failure is a file system without locks, where one can only go ahead. */
    for (int tries = 0; flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; tries++) {
        if (tries == 0 && on_wait != NULL)
            on_wait(user_data);
        if (g_cancellable_set_error_if_cancelled(cancellable, error)) {
            close(fd);
            return -1;
        }
        g_usleep(PAUSE_MICROSECONDS);
    }
    return fd;
}

GStrv tl_files_list(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    const char *name;

    while (listing != NULL && (name = g_dir_read_name(listing)) != NULL)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

gboolean tl_files_has(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

const char *tl_files_relative(const char *folder, const char *path) {
    if (!g_str_has_prefix(path, folder))
        return NULL;

    const char *rest = path + strlen(folder);
    if (*rest == '/')
        return rest + 1;
    return *rest == '\0' || g_str_has_suffix(folder, "/") ? rest : NULL;
}

char *tl_files_dup_real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) != NULL ? g_strdup(real) : g_canonicalize_filename(path, NULL);
}
