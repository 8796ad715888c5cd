/* Starts and ends the processes of a command. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum {
    TL_CHILD_PATIENCE_MS = 2000 /* between the request to end and the kill */
};

typedef struct {
    int number;          /* an errno */
    const char *subject; /* the command's folder or program */
} TlChildFailure;

/* Starts a command, as tl-wire.h has it, in a session of its own with `fds` as its standard
 * streams. Returns -1 if it cannot. */
pid_t tl_child_start(char **command, const int fds[3], TlChildFailure *failure);

/* Signals every process but this one that descends from `root` or is in its session. */
void tl_child_signal_tree(pid_t root, int number);

/* From what waitpid() gives: the code that a shell would report, and the signal or 0. */
int tl_child_get_code(int status);
int tl_child_get_signal(int status);

/* A descriptor that becomes readable when a child ends. */
int tl_child_watch(void);

/* Runs a command to its end for TL_WIRE_RUN. It is ended if the connection is. */
void tl_child_run(char **command, bool drops_errors);
