/* Connects a job on a host to the streams on which a program would run here. */
#pragma once

#include "tl-follow.h"

#include <termios.h>

typedef struct {
    TlStreams streams;
    int fds[3];
    gboolean is_terminal;
    gboolean is_raw;
    struct termios cooked;
} TlJobStreams;

gboolean tl_job_streams_open(TlJobStreams *self, const TlStreams *streams, GError **error);
void tl_job_streams_close(TlJobStreams *self);

/* FALSE if they are no terminal. */
gboolean tl_job_streams_get_size(const TlJobStreams *self, struct winsize *size);
/* While it is raw, every key goes to the job's own terminal, Ctrl+C too. */
void tl_job_streams_set_raw(TlJobStreams *self, gboolean is_raw);

TlFollowing tl_job_streams_new_following(TlJobStreams *self, gboolean with_input);
/* A line of our own among the job's errors. */
void tl_job_streams_tell(TlJobStreams *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlJobStreams, tl_job_streams_close)
