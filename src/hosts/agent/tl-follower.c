#include "tl-follower.h"

#include "tl-channel.h"
#include "tl-keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    MISSED_PULSES = 18, /* NFS may show a date that is a minute old */
    STATUS_SIZE = 32,
};

typedef struct {
    const char *name;
    TlWireType type;
    off_t offset;
} Stream;

typedef struct {
    int folder;
    Stream streams[2];
    TlRequest input;
    bool holds_input;
} Follower;

/* The file is opened anew each time, which makes NFS look for what other nodes wrote. */
static bool pass_output(int folder, Stream *stream) {
    static char bytes[TL_WIRE_CHUNK];
    const int fd = openat(folder, stream->name, O_RDONLY | O_CLOEXEC);
    const off_t size = fd >= 0 ? lseek(fd, 0, SEEK_END) : 0;

    if (stream->offset < 0)
        stream->offset = size + stream->offset > 0 ? size + stream->offset : 0;
    if (fd < 0)
        return false;

    const ssize_t length = pread(fd, bytes, sizeof bytes, stream->offset);
    close(fd);
    if (length > 0) {
        tl_channel_send(stream->type, bytes, (size_t)length);
        stream->offset += length;
    }
    return length > 0;
}

static bool read_text(int folder, const char *name, char *text, size_t size) {
    const int fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
    const ssize_t length = fd >= 0 ? read(fd, text, size - 1) : -1;

    text[length > 0 ? length : 0] = '\0';
    if (fd >= 0)
        close(fd);
    return fd >= 0;
}

static int open_input(int folder) {
    return openat(folder, TL_KEEPER_INPUT, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
}

/* As after a restart of the host. A batch job has no keeper to lose. */
static bool has_lost_keeper(int folder, const char *clock_file) {
    struct utsname system;
    char node[sizeof system.nodename];
    struct stat pulse;
    struct stat clock;

    if (!read_text(folder, TL_JOB_PULSE, node, sizeof node) || uname(&system) != 0)
        return false;
    if (strcmp(node, system.nodename) == 0) {
        const int fd = open_input(folder);
        return fd >= 0 ? close(fd) != 0 : errno == ENXIO;
    }
    return utimensat(AT_FDCWD, clock_file, NULL, 0) == 0 && stat(clock_file, &clock) == 0 &&
           fstatat(folder, TL_JOB_PULSE, &pulse, 0) == 0 &&
           clock.st_mtime - pulse.st_mtime > (time_t)MISSED_PULSES * TL_KEEPER_PULSE_SECONDS;
}

/* Empty while the job goes on. */
static void read_status(int folder, const char *clock_file, char *status) {
    const bool is_lost = folder < 0 || has_lost_keeper(folder, clock_file);

    read_text(folder, TL_JOB_STATUS, status, STATUS_SIZE);
    if (strchr(status, '\n') == NULL)
        memcpy(status, is_lost ? TL_JOB_LOST : TL_JOB_GOES_ON, is_lost ? sizeof TL_JOB_LOST : 1);
}

typedef struct {
    char tag[TL_WIRE_TAG_SIZE];
    size_t done;
} Taken;

/* A session that was lost may have passed on part of it. Input that cannot reach the job is
 * dropped. */
static void pass_input(Follower *follower, int fd) {
    const TlRequest *input = &follower->input;
    const int record =
        openat(follower->folder, TL_KEEPER_INPUT_TAKEN, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    Taken taken;

    if (pread(record, &taken, sizeof taken, 0) != sizeof taken ||
        memcmp(taken.tag, input->bytes, sizeof taken.tag) != 0 || taken.done > input->length) {
        memcpy(taken.tag, input->bytes, sizeof taken.tag);
        taken.done = sizeof taken.tag;
    }

    const ssize_t written = write(fd, input->bytes + taken.done, input->length - taken.done);
    const bool can_go_on = written >= 0 || errno == EAGAIN;
    taken.done += written > 0 ? (size_t)written : 0;
    tl_write_all(record, (const char *)&taken, sizeof taken);
    close(record);
    if (taken.done < input->length && can_go_on)
        return;

    if (input->length == sizeof taken.tag)
        close(
            openat(follower->folder, TL_KEEPER_INPUT_ENDED, O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    follower->holds_input = false;
    tl_channel_send(TL_WIRE_INPUT_TAKEN, "", 0);
}

/* False if following is to end. */
static bool take_request(Follower *follower) {
    TlRequest request = {0};

    if (!tl_channel_receive(&request) || request.type != TL_WIRE_INPUT ||
        request.length < TL_WIRE_TAG_SIZE) {
        tl_request_clear(&request);
        return false;
    }
    tl_request_clear(&follower->input);
    follower->input = request;
    follower->holds_input = true;
    return true;
}

void tl_follower_run(char *const *words, const char *clock_file) {
    Follower follower = {open(words[0], O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                         {{TL_JOB_OUTPUT, TL_WIRE_DATA, tl_number(words[1])},
                          {TL_JOB_ERRORS, TL_WIRE_ERROR_DATA, tl_number(words[2])}}};
    const long long deadline =
        tl_number(words[3]) < 0 ? LLONG_MAX : tl_milliseconds() + tl_number(words[3]);
    const int changes = tl_keeper_watch_folder(words[0], IN_MODIFY);
    const int input = open_input(follower.folder);
    char status[STATUS_SIZE];

    for (;;) {
        /* The status is read first: all output has been written by the time that it appears. */
        read_status(follower.folder, clock_file, status);
        const bool has_output = pass_output(follower.folder, &follower.streams[0]);
        const bool has_more = pass_output(follower.folder, &follower.streams[1]) || has_output;
        if (follower.holds_input)
            pass_input(&follower, input);
        tl_channel_flush();
        if (!has_more && *status != '\0')
            break;

        const long long left = deadline - tl_milliseconds();
        const int pause = left < TL_KEEPER_LOOK_MS ? (int)left : TL_KEEPER_LOOK_MS;
        struct pollfd fds[] = {{STDIN_FILENO, POLLIN},
                               {changes, POLLIN},
                               {follower.holds_input ? input : -1, POLLOUT}};
        *status = '\0';
        if (left < (has_more ? -TL_KEEPER_LOOK_MS : 1))
            break;
        poll(fds, sizeof fds / sizeof *fds, has_more ? 0 : pause);
        tl_keeper_drain(changes);
        if (fds[0].revents != 0 && !take_request(&follower))
            break;
    }

    const TlDigits output = tl_digits(follower.streams[0].offset);
    const TlDigits errors = tl_digits(follower.streams[1].offset);
    tl_channel_send_words(TL_WIRE_DONE, (const char *[]){status, output.text, errors.text, NULL});
    tl_request_clear(&follower.input);
    close(input);
    close(changes);
    close(follower.folder);
}
