#include "tl-keeper.h"

#include "tl-channel.h"
#include "tl-child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t program;
    int terminal; /* its master side, or -1 */
    int output;
    int input;      /* the named pipe */
    int to_program; /* -1 once the input has ended */
    char held[PIPE_BUF];
    size_t n_held; /* input that the program has not taken yet */
} Keeper;

int tl_keeper_watch_folder(const char *folder, unsigned mask) {
    const int fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    inotify_add_watch(fd, folder, mask);
    return fd;
}

void tl_keeper_drain(int fd) {
    char events[PIPE_BUF];
    while (read(fd, events, sizeof events) > 0)
        ;
}

static int create(const char *name) {
    return open(name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
}

static bool open_terminal(Keeper *keeper, const struct winsize *size, int fds[3]) {
    keeper->terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (keeper->terminal < 0 || unlockpt(keeper->terminal) != 0)
        return false;
    ioctl(keeper->terminal, TIOCSWINSZ, size);
    keeper->to_program = keeper->terminal;
    /* Our copy stays open, so that the master side never reports a hang-up. */
    fds[0] = fds[1] = fds[2] = open(ptsname(keeper->terminal), O_RDWR | O_NOCTTY | O_CLOEXEC);
    return fds[0] >= 0;
}

static bool open_pipe(Keeper *keeper, int fds[3]) {
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    keeper->to_program = ends[1];
    fds[0] = ends[0];
    fds[1] = keeper->output;
    fds[2] = create(TL_JOB_ERRORS);
    return fds[2] >= 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0;
}

static bool open_files(Keeper *keeper, char **words, int fds[3]) {
    const struct winsize size = {(unsigned short)tl_number(words[1]),
                                 (unsigned short)tl_number(words[2])};
    struct utsname system;

    if (chdir(words[0]) != 0 || uname(&system) != 0 || mkfifo(TL_KEEPER_INPUT, 0600) != 0)
        return false;
    keeper->input = open(TL_KEEPER_INPUT, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    keeper->output = create(TL_JOB_OUTPUT);

    const int pulse = create(TL_JOB_PULSE);
    return keeper->input >= 0 && keeper->output >= 0 &&
           tl_write_all(pulse, system.nodename, strlen(system.nodename)) && close(pulse) == 0 &&
           (size.ws_row > 0 ? open_terminal(keeper, &size, fds) : open_pipe(keeper, fds));
}

static void pass_input(Keeper *keeper) {
    /* Asked first: whatever was written before that file appeared is then in the pipe. */
    const bool has_ended = access(TL_KEEPER_INPUT_ENDED, F_OK) == 0;

    while (keeper->to_program >= 0) {
        const ssize_t length = keeper->n_held > 0
                                   ? (ssize_t)keeper->n_held
                                   : read(keeper->input, keeper->held, sizeof keeper->held);
        if (length <= 0) {
            if (has_ended && keeper->terminal < 0) {
                close(keeper->to_program);
                keeper->to_program = -1;
            }
            return;
        }

        const ssize_t written = write(keeper->to_program, keeper->held, (size_t)length);
        const size_t taken = written > 0 ? (size_t)written : 0;
        keeper->n_held = (size_t)length - taken;
        memmove(keeper->held, keeper->held + taken, keeper->n_held);
        if (keeper->n_held > 0)
            return;
    }
}

static bool pass_output(const Keeper *keeper) {
    static char bytes[TL_WIRE_CHUNK];
    const ssize_t length = keeper->terminal >= 0 ? read(keeper->terminal, bytes, sizeof bytes) : 0;

    /* On a full disk the output is lost, and the program goes on. */
    if (length > 0)
        tl_write_all(keeper->output, bytes, (size_t)length);
    return length > 0;
}

static bool reap(const Keeper *keeper, int *status) {
    for (pid_t pid; (pid = waitpid(-1, status, WNOHANG)) > 0;)
        if (pid == keeper->program)
            return true;
    return false;
}

static int keep(Keeper *keeper, int children) {
    enum {
        MOST_LAST_READS = 64
    };
    const int changes = tl_keeper_watch_folder(".", IN_CREATE | IN_MOVED_TO);
    long long deadline = LLONG_MAX;
    long long next_pulse = 0;
    int status = 0;

    while (!reap(keeper, &status)) {
        const bool wants_input = keeper->n_held == 0 && keeper->to_program >= 0;
        struct pollfd fds[] = {{children, POLLIN},
                               {changes, POLLIN},
                               {keeper->terminal, POLLIN},
                               {wants_input ? keeper->input : -1, POLLIN},
                               {keeper->n_held > 0 ? keeper->to_program : -1, POLLOUT}};

        poll(fds, sizeof fds / sizeof *fds, TL_KEEPER_LOOK_MS);
        tl_keeper_drain(children);
        tl_keeper_drain(changes);
        pass_output(keeper);
        pass_input(keeper);
        if (deadline == LLONG_MAX && access(TL_JOB_STOP, F_OK) == 0) {
            deadline = tl_milliseconds() + TL_CHILD_PATIENCE_MS;
            tl_child_signal_tree(getpid(), SIGTERM);
        }
        if (tl_milliseconds() > deadline)
            tl_child_signal_tree(getpid(), SIGKILL);
        if (tl_milliseconds() > next_pulse) {
            next_pulse = tl_milliseconds() + TL_KEEPER_PULSE_SECONDS * 1000LL;
            utimensat(AT_FDCWD, TL_JOB_PULSE, NULL, 0);
        }
    }
    if (deadline != LLONG_MAX)
        tl_child_signal_tree(getpid(), SIGKILL);
    for (int i = 0; i < MOST_LAST_READS && pass_output(keeper); i++)
        ;
    return status;
}

static void run_keeper(char **words, int report) {
    Keeper keeper = {.terminal = -1};
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const int children = tl_child_watch();
    TlChildFailure failure = {0};
    int fds[3];

    setsid();
    signal(SIGHUP, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (int fd = 0; fd < 3; fd++)
        dup2(nothing, fd);

    if (!open_files(&keeper, words, fds))
        failure = (TlChildFailure){errno, words[0]};
    else if ((keeper.program = tl_child_start(words + 3, fds, &failure)) > 0)
        failure.number = 0;
    tl_write_all(report, (const char *)&failure, sizeof failure);
    close(report);
    if (failure.number != 0)
        return;

    const int status = keep(&keeper, children);
    close(keeper.output);
    dprintf(create(TL_JOB_STATUS), "%d %d\n", tl_child_get_code(status),
            tl_child_get_signal(status));
}

void tl_keeper_start(char **words) {
    TlChildFailure failure = {EAGAIN, words[0]};
    int report[2];

    if (pipe2(report, O_CLOEXEC) == 0) {
        const pid_t pid = fork();
        if (pid == 0) {
            if (fork() == 0)
                run_keeper(words, report[1]);
            _exit(0);
        }
        close(report[1]);
        waitpid(pid, NULL, 0);
        if (read(report[0], &failure, sizeof failure) != sizeof failure)
            failure = (TlChildFailure){EAGAIN, words[0]};
        close(report[0]);
    }
    if (failure.number != 0)
        tl_channel_send_failure(failure.number, failure.subject);
    else
        tl_channel_send(TL_WIRE_DONE, "", 0);
}
