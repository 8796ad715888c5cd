/* Jobs on a host, which go on without the connection. Each has a folder there, which gets its
 * output and its status. */
#pragma once

#include "tl-session.h"

#include <sys/ioctl.h>

/* On a terminal of that size, or with plain streams for NULL. */
gboolean tl_follow_start(TlSession *session, const char *folder, const TlCommand *command,
                         const struct winsize *terminal, GError **error);
/* Asks it to end, with all its descendants. */
gboolean tl_follow_stop(TlSession *session, const char *folder, GError **error);

typedef enum {
    TL_FOLLOWED_GOES_ON,
    TL_FOLLOWED_ENDED,
    TL_FOLLOWED_LOST, /* its folder or its keeper is gone */
} TlFollowed;

/* It carries over from one session to the next, so that nothing is lost or repeated. */
typedef struct {
    TlOutputFunc output; /* NULL skips all output */
    TlOutputFunc errors;
    gpointer user_data;
    int input_fd;      /* -1 for none, and once it has ended */
    gint64 offsets[2]; /* in the output and errors; a negative one counts from the end */

    TlFollowed state;
    TlExit exit;
    char held_input[TL_WIRE_TAG_SIZE + TL_WIRE_CHUNK]; /* until the job has taken it */
    gsize n_held;
} TlFollowing;

/* Returns when the job has ended, after `milliseconds` unless that is -1, or when `interrupt` is
 * cancelled. Only a lost connection is an error. */
gboolean tl_follow(TlSession *session, const char *folder, TlFollowing *following, int milliseconds,
                   GCancellable *interrupt, GError **error);
