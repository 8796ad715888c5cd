#include "tl-relay.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SIGNAL_EXIT_BASE = 128
};

static void pass_on(int messages) {
    char folder[PATH_MAX] = ".";
    char before[PATH_MAX + 64];
    char after[PATH_MAX + 64];
    struct stat status;

    if (fstat(messages, &status) != 0 || status.st_size == 0)
        return;
    const size_t length = (size_t)status.st_size;
    char *text = mmap(NULL, length, PROT_READ, MAP_PRIVATE, messages, 0);
    if (text == MAP_FAILED)
        return;

    const char *name = getcwd(folder, sizeof folder) != NULL ? folder : ".";
    snprintf(before, sizeof before, "tautline-cc: Entering directory '%s'\n", name);
    snprintf(after, sizeof after, "%stautline-cc: Leaving directory '%s'\n",
             text[length - 1] != '\n' ? "\n" : "", name);

    const struct iovec parts[] = {{before, strlen(before)}, {text, length}, {after, strlen(after)}};
    while (writev(STDERR_FILENO, parts, sizeof parts / sizeof *parts) < 0 && errno == EINTR)
        ;
}

int tl_relay_run(const char *compiler, char *const *argv) {
    const int messages = memfd_create("messages", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    pid_t pid = 0;
    int status = 0;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    const int failure =
        messages >= 0 ? posix_spawn(&pid, compiler, &actions, NULL, argv, environ) : errno;
    posix_spawn_file_actions_destroy(&actions);
    /* Unlike posix_spawn, this also starts a script that has no #! line. */
    if (failure != 0)
        return execvp(compiler, argv);

    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    pass_on(messages);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    raise(WTERMSIG(status));
    return SIGNAL_EXIT_BASE + WTERMSIG(status);
}
