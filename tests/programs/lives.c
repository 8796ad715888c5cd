/* Threads, processes and libraries that come and go, and ways to end. */
#include "work.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_key_t key;

static NOT_INLINED void counted(int times) {
    for (int i = 0; i < times; i++)
        STAY();
}

static NOT_INLINED void burn(int milliseconds) {
    SPIN(milliseconds);
}

static NOT_INLINED void on_thread_end(void *value) {
    STAY();
}

static NOT_INLINED void *short_thread(void *argument) {
    pthread_setspecific(key, &key);
    for (int i = 0; i < 10; i++)
        counted(i);
    burn(1);
    if (argument != NULL)
        pthread_exit(NULL);
    return NULL;
}

static void threads(void) {
    sigset_t all;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    pthread_key_create(&key, on_thread_end);
    for (int round = 0; round < 100; round++) {
        pthread_t group[4];
        for (int i = 0; i < 4; i++)
            pthread_create(&group[i], NULL, short_thread, i % 2 ? &key : NULL);
        for (int i = 0; i < 4; i++)
            pthread_join(group[i], NULL);
    }
}

static NOT_INLINED void in_child(void) {
    counted(1);
    SPIN(100);
}

static NOT_INLINED void forks(char *self) {
    counted(1);
    for (int i = 0; i < 3; i++) {
        const pid_t child = fork();
        if (child == 0) {
            in_child();
            if (i == 0)
                execl(self, self, "replaced", NULL);
            exit(0);
        }
        waitpid(child, NULL, 0);
    }
    counted(1);
}

static void libraries(char **paths) {
    for (int round = 0; round < 2; round++) {
        for (char **path = paths; *path != NULL; path++) {
            void *library = dlopen(*path, RTLD_NOW);
            void (*enter)(void) = (void (*)(void))dlsym(library, "plugin_enter");
            enter();
            dlclose(library);
        }
    }
}

static NOT_INLINED void end_early(const char *how) {
    for (int i = 0; i < 1234; i++)
        counted(i);
    burn(100);
    if (strcmp(how, "_exit") == 0)
        _exit(3);
    if (strcmp(how, "wait") == 0) {
        puts("ready");
        fflush(stdout);
        pause();
    }
    raise((int)strtol(how, NULL, 10));
}

int main(int argc, char **argv) {
    if (strcmp(argv[1], "threads") == 0)
        threads();
    else if (strcmp(argv[1], "fork") == 0)
        forks(argv[0]);
    else if (strcmp(argv[1], "replaced") == 0)
        burn(100);
    else if (strcmp(argv[1], "libraries") == 0)
        libraries(argv + 2);
    else
        end_early(argv[1]);
    return 0;
}
