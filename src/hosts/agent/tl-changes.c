#include "tl-changes.h"

#include <ar.h>
#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_OPEN_FOLDERS = 32,
    NANOSECONDS = 1000000000,
};

static char *const *own_folders;
static int failure;
static char failed_path[PATH_MAX];
static int draft_fd = -1;
static char draft_path[PATH_MAX];

void tl_changes_allow(char *const *folders) {
    own_folders = folders;
}

static bool check(bool is_done, const char *path) {
    if (!is_done && failure == 0) {
        failure = errno != 0 ? errno : EIO;
        snprintf(failed_path, sizeof failed_path, "%s", path);
    }
    return is_done;
}

/* A link on the way, which a build or a program may have made, could lead anywhere. */
static bool is_ours(const char *path) {
    const char *name = strrchr(path, '/');
    char parent[PATH_MAX];
    char real[PATH_MAX];

    errno = EPERM;
    if (name == NULL || name[1] == '\0' || strcmp(name, "/.") == 0 || strcmp(name, "/..") == 0)
        return false;
    snprintf(parent, sizeof parent, "%.*s", (int)(name - path), path);
    if (realpath(parent, real) == NULL)
        return false;

    for (char *const *folder = own_folders; *folder != NULL; folder++) {
        const size_t length = strlen(*folder);
        if (strncmp(real, *folder, length) == 0 && (real[length] == '/' || real[length] == '\0'))
            return true;
    }
    errno = EPERM;
    return false;
}

static bool make_folder(const char *path) {
    char parent[PATH_MAX];
    struct stat status;

    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    snprintf(parent, sizeof parent, "%s", path);
    char *slash = strrchr(parent, '/');
    if (slash == NULL)
        return false;
    *slash = '\0';
    return make_folder(parent) && is_ours(path) && (mkdir(path, 0777) == 0 || errno == EEXIST);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path) == 0 || errno == ENOENT ? 0 : -1;
}

static bool remove_tree(const char *path) {
    struct stat status;

    return lstat(path, &status) != 0 ||
           (is_ours(path) &&
            nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0);
}

static bool is_binary(int fd) {
    char magic[SARMAG];
    return pread(fd, magic, sizeof magic, 0) == sizeof magic &&
           (memcmp(magic, ELFMAG, SELFMAG) == 0 || memcmp(magic, ARMAG, SARMAG) == 0);
}

static bool copy_bytes(int source, const char *to, const struct stat *status) {
    static char bytes[TL_WIRE_CHUNK];
    const struct timespec times[] = {status->st_atim, status->st_mtim};
    const int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode & 0777);
    ssize_t count = -1;

    while (target >= 0 && (count = read(source, bytes, sizeof bytes)) > 0 &&
           tl_write_all(target, bytes, (size_t)count))
        ;
    const bool is_whole = count == 0 && futimens(target, times) == 0;
    return (target < 0 || close(target) == 0) && is_whole;
}

/* Linkers replace a binary and never write into it, so a copy can share it. A program may write
 * into any other file. */
static bool copy_file(const char *from, const char *to, const struct stat *status) {
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;

    const bool is_copied =
        (is_binary(source) && link(from, to) == 0) || copy_bytes(source, to, status);
    close(source);
    return is_copied;
}

/* The builds share their large data, but a job must neither change it nor see it change. */
static bool copy_link(const char *from, const char *to, const char *data_folder) {
    const size_t length = strlen(data_folder);
    char target[PATH_MAX] = "";
    struct stat status;

    if (readlink(from, target, sizeof target - 1) <= 0)
        return false;
    if (length > 0 && strncmp(target, data_folder, length) == 0 && target[length] == '/' &&
        lstat(target, &status) == 0 && S_ISREG(status.st_mode))
        return copy_file(target, to, &status);
    return symlink(target, to) == 0;
}

static bool copy_tree(const char *from, const char *to, const char *data_folder);

static bool copy_folder(const char *from, const char *to, const char *data_folder) {
    DIR *listing = mkdir(to, 0777) == 0 ? opendir(from) : NULL;
    bool is_copied = listing != NULL;
    char source[PATH_MAX];
    char target[PATH_MAX];

    for (const struct dirent *entry; is_copied && (entry = readdir(listing)) != NULL;)
        is_copied = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                    copy_tree(tl_join(source, from, entry->d_name),
                              tl_join(target, to, entry->d_name), data_folder);
    if (listing != NULL)
        closedir(listing);
    return is_copied;
}

static bool copy_tree(const char *from, const char *to, const char *data_folder) {
    struct stat status;

    if (lstat(from, &status) != 0)
        return check(false, from);
    if (S_ISDIR(status.st_mode))
        return check(copy_folder(from, to, data_folder), to);
    if (S_ISLNK(status.st_mode))
        return check(copy_link(from, to, data_folder), to);
    return !S_ISREG(status.st_mode) || check(copy_file(from, to, &status), to);
}

static bool open_draft(const char *path, off_t offset) {
    snprintf(draft_path, sizeof draft_path, "%s", path);
    draft_fd = is_ours(path) ? open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600) : -1;
    return draft_fd >= 0 && ftruncate(draft_fd, offset) == 0 &&
           lseek(draft_fd, offset, SEEK_SET) == offset;
}

/* The date is set last, as closing a file on NFS writes to it. */
static bool close_draft(const char *path, mode_t mode, long long time) {
    const struct timespec times[] = {
        {.tv_nsec = UTIME_NOW},
        time < 0 ? (struct timespec){.tv_nsec = UTIME_NOW}
                 : (struct timespec){time / NANOSECONDS, time % NANOSECONDS}};
    const int fd = draft_fd;

    draft_fd = -1;
    return fd >= 0 && close(fd) == 0 && failure == 0 && chmod(draft_path, mode) == 0 &&
           utimensat(AT_FDCWD, draft_path, times, 0) == 0 && is_ours(path) &&
           rename(draft_path, path) == 0;
}

static void report(void) {
    if (failure != 0)
        tl_channel_send_failure(failure, failed_path);
    else
        tl_channel_send(TL_WIRE_DONE, "", 0);
    failure = 0;
}

void tl_changes_apply(const TlRequest *request) {
    char *const *words = request->words;

    switch (request->type) {
    case TL_WIRE_MAKE_FOLDER:
        check(make_folder(words[0]), words[0]);
        break;
    case TL_WIRE_MAKE_LINK:
        check(is_ours(words[0]) && remove_tree(words[0]) && symlink(words[1], words[0]) == 0,
              words[0]);
        break;
    case TL_WIRE_REMOVE:
        check(remove_tree(words[0]), words[0]);
        break;
    case TL_WIRE_COPY:
        check(is_ours(words[1]) && copy_tree(words[0], words[1], words[2]), words[1]);
        break;
    case TL_WIRE_OPEN:
        check(open_draft(words[0], tl_number(words[1])), words[0]);
        break;
    case TL_WIRE_DATA:
        check(tl_write_all(draft_fd, request->bytes, request->length), draft_path);
        break;
    case TL_WIRE_CLOSE:
        check(close_draft(words[0], (mode_t)tl_number(words[1]), tl_number(words[2])), words[0]);
        break;
    default:
        report();
    }
}
