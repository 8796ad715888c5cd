/* Blocking calls, which the recorder must see and not disturb. */
#include "work.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;

static NOT_INLINED void nap(void) {
    usleep(400 * 1000);
    STAY();
}

static NOT_INLINED void read_input(void) {
    char line[64];
    FILE *slow = popen("sleep 0.4; echo late", "r"); /* NOLINT(cert-env33-c) */

    if (fgets(line, sizeof line, slow) != NULL)
        fputs(line, stdout);
    pclose(slow);
}

static NOT_INLINED void compute(void) {
    SPIN(300);
}

static NOT_INLINED void *parked_helper(void *unused) {
    pthread_mutex_lock(&lock);
    while (unused == NULL)
        pthread_cond_wait(&never, &lock);
    return NULL;
}

static NOT_INLINED void *polling_helper(void *unused) {
    while (unused == NULL)
        usleep(20 * 1000);
    return NULL;
}

static NOT_INLINED void *napping_worker(void *unused) {
    nap();
    return NULL;
}

static void with_helpers(void) {
    pthread_t thread;

    for (int i = 0; i < 8; i++)
        pthread_create(&thread, NULL, i % 2 ? parked_helper : polling_helper, NULL);
    compute();
    nap();
    read_input();
}

/* Prints what a signal or a stray system call of the recorder's would change. */
static int undisturbed(void) {
    const struct timespec moment = {.tv_nsec = 200 * 1000};
    int interrupted = 0;
    int errno_changed = 0;

    for (int i = 0; i < 300; i++) {
        interrupted += nanosleep(&moment, NULL) != 0;
        interrupted += poll(NULL, 0, i % 16 == 0) != 0;
        errno = EDOM;
        SPIN(1);
        errno_changed += errno != EDOM;
    }
    printf("%d %d %d\n", interrupted, errno_changed, open("/dev/null", O_RDONLY));
    fputs("to standard error\n", stderr);
    return 7;
}

int main(int argc, char **argv) {
    pthread_t thread;

    if (strcmp(argv[1], "undisturbed") == 0)
        return undisturbed();
    if (strcmp(argv[1], "helpers") == 0)
        with_helpers();
    else if (pthread_create(&thread, NULL, napping_worker, NULL) == 0)
        pthread_join(thread, NULL);
    return 0;
}
