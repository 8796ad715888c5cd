#include "tl-queries.h"

#include "tl-channel.h"

#include <dirent.h>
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
    MOST_OPEN_FOLDERS = 32
};

static size_t top_length;

static TlDigits get_time(const struct stat *status) {
    return tl_digits(status->st_mtim.tv_sec * 1000000000LL + status->st_mtim.tv_nsec);
}

static int send_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    if (place->level == 0 || type == FTW_NS ||
        !(S_ISDIR(status->st_mode) || S_ISLNK(status->st_mode) || S_ISREG(status->st_mode)))
        return 0;

    char kind[2] = {S_ISDIR(status->st_mode) ? TL_WIRE_FOLDER : TL_WIRE_FILE};
    struct stat target;
    if (S_ISLNK(status->st_mode)) {
        kind[0] = TL_WIRE_LINK;
        status = stat(path, &target) == 0 && S_ISREG(target.st_mode) ? &target : status;
    }

    const TlDigits size = tl_digits(status->st_size);
    const TlDigits time = get_time(status);
    const TlDigits mode = tl_digits(status->st_mode & 0777);

    tl_channel_send_words(TL_WIRE_DATA, (const char *[]){kind, size.text, time.text, mode.text,
                                                         path + top_length + 1, NULL});
    return 0;
}

void tl_query_list(const char *folder, const char *clock_file) {
    struct stat clock;

    top_length = strlen(folder);
    if (nftw(folder, send_entry, MOST_OPEN_FOLDERS, FTW_PHYS) != 0 && access(folder, F_OK) == 0) {
        tl_channel_send_failure(EIO, folder);
    } else if (utimensat(AT_FDCWD, clock_file, NULL, 0) != 0 || stat(clock_file, &clock) != 0) {
        tl_channel_send_failure(errno, clock_file);
    } else {
        const TlDigits now = get_time(&clock);
        tl_channel_send_words(TL_WIRE_DONE, (const char *[]){now.text, NULL});
    }
}

void tl_query_read(const char *path, long long offset, long long most) {
    static char bytes[TL_WIRE_CHUNK];
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t count = fd >= 0 ? 0 : -1;

    for (long long left = most < 0 ? LLONG_MAX : most; fd >= 0 && left > 0 && !ferror(stdout);
         left -= count, offset += count) {
        count = pread(fd, bytes, left < TL_WIRE_CHUNK ? (size_t)left : sizeof bytes, offset);
        if (count <= 0)
            break;
        tl_channel_send(TL_WIRE_DATA, bytes, (size_t)count);
    }
    if (count < 0)
        tl_channel_send_failure(errno, path);
    else
        tl_channel_send(TL_WIRE_DONE, "", 0);
    if (fd >= 0)
        close(fd);
}

void tl_query_programs(void) {
    const char *search = getenv("PATH");
    char *folders = strdup(search != NULL ? search : "");
    char *rest = folders;
    char path[PATH_MAX];

    for (const char *folder; (folder = strsep(&rest, ":")) != NULL;) {
        DIR *listing = opendir(folder);
        for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;)
            tl_channel_send_words(TL_WIRE_DATA,
                                  (const char *[]){tl_join(path, folder, entry->d_name), NULL});
        if (listing != NULL)
            closedir(listing);
    }
    free(folders);
    tl_channel_send(TL_WIRE_DONE, "", 0);
}

void tl_query_stamps(char *const *paths) {
    char real[PATH_MAX];
    char stamp[2 * PATH_MAX];
    struct stat status;

    for (; *paths != NULL; paths++) {
        if (stat(*paths, &status) != 0 || !S_ISREG(status.st_mode) || access(*paths, X_OK) != 0 ||
            realpath(*paths, real) == NULL)
            continue;
        snprintf(stamp, sizeof stamp, "%s %lld %lld", real, (long long)status.st_size,
                 (long long)status.st_mtime);
        tl_channel_send_words(TL_WIRE_DATA, (const char *[]){*paths, stamp, NULL});
    }
    tl_channel_send(TL_WIRE_DONE, "", 0);
}
