#include "tl-child.h"

#include "tl-channel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SIGNAL_EXIT_BASE = 128,
    NOT_STARTED = 127,
    DEEPEST_TREE = 1000,
};

/* Returns only if it fails. */
static TlChildFailure become(char **command, const int fds[3]) {
    char **variables = command + 2;
    char **argv = variables + tl_number(command[1]);
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setsid();
    for (int fd = 0; fd < 3; fd++)
        dup2(fds[fd], fd);
    if (isatty(STDIN_FILENO))
        ioctl(STDIN_FILENO, TIOCSCTTY, 1);

    if (*command[0] != '\0' && (chdir(command[0]) != 0 || setenv("PWD", command[0], 1) != 0))
        return (TlChildFailure){errno, command[0]};
    for (; variables < argv; variables++)
        putenv(*variables);
    execvp(argv[0], argv);
    return (TlChildFailure){errno, argv[0]};
}

pid_t tl_child_start(char **command, const int fds[3], TlChildFailure *failure) {
    int report[2];
    const pid_t pid = pipe2(report, O_CLOEXEC) == 0 ? fork() : -1;

    *failure = (TlChildFailure){errno, command[0]};
    if (pid < 0)
        return -1;
    if (pid == 0) {
        /* The subject's address is the same in the parent. */
        *failure = become(command, fds);
        tl_write_all(report[1], (const char *)failure, sizeof *failure);
        _exit(NOT_STARTED);
    }

    close(report[1]);
    const bool has_failed = read(report[0], failure, sizeof *failure) > 0;
    close(report[0]);
    if (has_failed)
        waitpid(pid, NULL, 0);
    return has_failed ? -1 : pid;
}

static bool read_family(pid_t pid, pid_t *parent, pid_t *session) {
    char text[PATH_MAX];

    snprintf(text, sizeof text, "/proc/%d/stat", pid);
    const int fd = open(text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    text[length > 0 ? length : 0] = '\0';

    /* The name, in brackets, is followed by the state, parent, group and session. */
    char *field = strrchr(text, ')');
    if (field == NULL || strlen(field) < strlen(") S "))
        return false;
    *parent = (pid_t)strtol(field + strlen(") S "), &field, 10);
    strtol(field, &field, 10);
    *session = (pid_t)strtol(field, NULL, 10);
    return true;
}

static bool descends(pid_t pid, pid_t root) {
    pid_t session = 0;

    for (int depth = 0; depth < DEEPEST_TREE && pid > 1; depth++)
        if (pid == root || (read_family(pid, &pid, &session) && session == root))
            return true;
    return false;
}

/* All are found first: a process whose parent has ended no longer shows where it came from. */
void tl_child_signal_tree(pid_t root, int number) {
    DIR *listing = opendir("/proc");
    pid_t *found = NULL;
    size_t count = 0;

    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        const pid_t pid = (pid_t)tl_number(entry->d_name);
        pid_t *more = pid != getpid() && descends(pid, root)
                          ? realloc(found, (count + 1) * sizeof *found)
                          : NULL;
        if (more != NULL) {
            found = more;
            found[count++] = pid;
        }
    }
    for (size_t i = 0; i < count; i++)
        kill(found[i], number);
    free(found);
    if (listing != NULL)
        closedir(listing);
}

int tl_child_get_signal(int status) {
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

int tl_child_get_code(int status) {
    return WIFSIGNALED(status) ? SIGNAL_EXIT_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

int tl_child_watch(void) {
    sigset_t children;

    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    return signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
}

static ssize_t pass_output(struct pollfd *output) {
    static char bytes[TL_WIRE_CHUNK];
    const ssize_t length = output->fd >= 0 ? read(output->fd, bytes, sizeof bytes) : 0;

    if (length > 0)
        tl_channel_send(TL_WIRE_DATA, bytes, (size_t)length);
    else if (length == 0)
        output->fd = -1;
    tl_channel_flush();
    return length;
}

static int follow(pid_t pid, int output_fd, int children_fd) {
    struct pollfd fds[] = {{output_fd, POLLIN}, {STDIN_FILENO, POLLIN}, {children_fd, POLLIN}};
    struct signalfd_siginfo ended;
    TlRequest request = {0};
    long long deadline = LLONG_MAX;
    int status = 0;

    while (waitpid(pid, &status, WNOHANG) == 0) {
        poll(fds, 3, deadline != LLONG_MAX ? TL_CHILD_PATIENCE_MS / 10 : -1);
        pass_output(&fds[0]);
        while (read(children_fd, &ended, sizeof ended) > 0)
            ;
        if (fds[1].revents != 0 &&
            (!tl_channel_receive(&request) || request.type == TL_WIRE_INTERRUPT)) {
            fds[1].fd = -1;
            deadline = tl_milliseconds() + TL_CHILD_PATIENCE_MS;
            tl_child_signal_tree(pid, SIGTERM);
        }
        if (tl_milliseconds() > deadline)
            tl_child_signal_tree(pid, SIGKILL);
    }
    if (deadline != LLONG_MAX)
        tl_child_signal_tree(pid, SIGKILL);
    /* A descendant may keep the pipe open, so take what is there and do not wait for its end. */
    while (pass_output(&fds[0]) == TL_WIRE_CHUNK)
        ;
    tl_request_clear(&request);
    return status;
}

void tl_child_run(char **command, bool drops_errors) {
    TlChildFailure failure;
    int output[2];

    if (pipe2(output, O_CLOEXEC) != 0) {
        tl_channel_send_failure(errno, command[0]);
        return;
    }

    const int children = tl_child_watch();
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const pid_t pid = tl_child_start(
        command, (int[]){nothing, output[1], drops_errors ? nothing : output[1]}, &failure);
    close(nothing);
    close(output[1]);
    fcntl(output[0], F_SETFL, O_NONBLOCK);

    if (pid < 0) {
        tl_channel_send_failure(failure.number, failure.subject);
    } else {
        const int status = follow(pid, output[0], children);
        const TlDigits code = tl_digits(tl_child_get_code(status));
        const TlDigits number = tl_digits(tl_child_get_signal(status));
        tl_channel_send_words(TL_WIRE_DONE, (const char *[]){code.text, number.text, NULL});
    }
    close(output[0]);
    close(children);
}
