#include "tl-job-streams.h"

#include <errno.h>
#include <poll.h>

gboolean tl_job_streams_open(TlJobStreams *self, const TlStreams *streams, GError **error) {
    *self = (TlJobStreams){*streams, {-1, -1, -1}};
    if (streams->kind == TL_STREAMS_INHERIT) {
        for (int fd = 0; fd < 3; fd++)
            self->fds[fd] = fd;
    } else if (streams->kind == TL_STREAMS_TERMINAL) {
        self->fds[0] = self->fds[1] = self->fds[2] =
            tl_process_open_terminal(streams->terminal_fd, error);
        if (self->fds[0] < 0)
            return FALSE;
    }
    self->is_terminal = isatty(self->fds[1]) && tcgetattr(self->fds[0], &self->cooked) == 0;
    return TRUE;
}

void tl_job_streams_close(TlJobStreams *self) {
    tl_job_streams_set_raw(self, FALSE);
    if (self->streams.kind == TL_STREAMS_TERMINAL && self->fds[0] >= 0)
        close(self->fds[0]);
}

gboolean tl_job_streams_get_size(const TlJobStreams *self, struct winsize *size) {
    return self->is_terminal && ioctl(self->fds[1], TIOCGWINSZ, size) == 0;
}

void tl_job_streams_set_raw(TlJobStreams *self, gboolean is_raw) {
    struct termios modes = self->cooked;

    if (!self->is_terminal || self->is_raw == is_raw)
        return;
    if (is_raw)
        cfmakeraw(&modes);
    tcsetattr(self->fds[0], TCSANOW, &modes);
    self->is_raw = is_raw;
}

static void pass_on(const TlJobStreams *self, int fd, const char *bytes, gsize length) {
    if (self->streams.kind == TL_STREAMS_CALLBACK)
        self->streams.output(bytes, length, self->streams.user_data);
    for (gsize done = 0; fd >= 0 && done < length;) {
        const gssize count = write(fd, bytes + done, length - done);
        if (count < 0 && errno == EAGAIN)
            poll(&(struct pollfd){fd, POLLOUT}, 1, -1);
        else if (count < 0 && errno != EINTR)
            return;
        done += (gsize)MAX(count, 0);
    }
}

static void on_output(const char *bytes, gsize length, gpointer user_data) {
    const TlJobStreams *self = user_data;
    pass_on(self, self->fds[1], bytes, length);
}

static void on_errors(const char *bytes, gsize length, gpointer user_data) {
    const TlJobStreams *self = user_data;
    pass_on(self, self->fds[2], bytes, length);
}

TlFollowing tl_job_streams_new_following(TlJobStreams *self, gboolean with_input) {
    return (TlFollowing){on_output, on_errors, self, with_input ? self->fds[0] : -1};
}

void tl_job_streams_tell(TlJobStreams *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line =
        self->is_terminal && isatty(self->fds[2])
            ? g_strconcat("\033[1m", text, self->is_raw ? "\033[0m\r\n" : "\033[0m\n", NULL)
            : g_strconcat(text, "\n", NULL);
    on_errors(line, strlen(line), self);
}
