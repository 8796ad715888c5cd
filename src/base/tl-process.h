/* The one launcher: every process that Tautline starts goes through it. */
#pragma once

#include "tl-command.h"

#include <gio/gio.h>

typedef void (*TlOutputFunc)(const char *bytes, gsize length, gpointer user_data);

typedef enum {
    /* Shares our input, output and terminal. Ctrl+C reaches the process and leaves us running. */
    TL_STREAMS_INHERIT,
    /* No input; output and errors go to a callback, on the calling thread. */
    TL_STREAMS_CALLBACK,
    /* Runs on a pseudo-terminal, given by the descriptor of its master side. */
    TL_STREAMS_TERMINAL,
} TlStreamsKind;

typedef struct {
    TlStreamsKind kind;
    TlOutputFunc output;
    gpointer user_data;
    gboolean drop_errors; /* with a callback: pass on standard output alone */
    int terminal_fd;
} TlStreams;

typedef struct {
    int code;   /* as a shell reports it: 128 plus the number for a signal */
    int signal; /* 0 after a normal exit */
} TlExit;

/* Runs a command to its end, blocking the calling thread. Fails only if it cannot start.
 * Cancelling ends the process and its descendants, politely first; `exit` says how it ended. */
gboolean tl_process_run(const TlCommand *command, const TlStreams *streams,
                        GCancellable *cancellable, TlExit *exit, GError **error);

/* Starts a process in a session of its own, and leaves it to the caller. Its input and output are
 * `channel_fd`, and its errors go to `errors_fd`; the caller keeps both. */
GSubprocess *tl_process_start(const TlCommand *command, int channel_fd, int errors_fd,
                              GError **error);

/* The program's side of a pseudo-terminal, or -1. */
int tl_process_open_terminal(int master_fd, GError **error);

/* The standard output of a command that must succeed. */
char *tl_process_capture(const TlCommand *command, GCancellable *cancellable, GError **error);

/* "exit status 2" or "signal 11 (Segmentation fault)". */
char *tl_exit_describe(TlExit exit);
