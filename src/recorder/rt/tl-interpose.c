/* The few functions of the C library that the recorder stands in front of. */
#include "tl-modules.h"
#include "tl-monitor.h"
#include "tl-nodes.h"
#include "tl-process.h"
#include "tl-sampler.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <threads.h>

/* The next definition of a function. All are looked up at the start, since dlsym is not safe in
 * a signal handler; a constructor that runs before ours looks them up itself. */
#define REAL(name) (real.name != NULL ? real.name : (look_up_all(), real.name))

#define FOR_EACH_FUNCTION(DO)                                                                      \
    DO(pthread_create)                                                                             \
    DO(thrd_create)                                                                                \
    DO(sigaction)                                                                                  \
    DO(signal)                                                                                     \
    DO(sigprocmask)                                                                                \
    DO(pthread_sigmask)                                                                            \
    DO(dlclose)                                                                                    \
    DO(unshare)                                                                                    \
    DO(setns)

static struct {
#define DECLARE(name) __typeof__(name) *(name);
    FOR_EACH_FUNCTION(DECLARE)
} real;

__attribute__((constructor)) static void look_up_all(void) {
#define LOOK_UP(name) real.name = dlsym(RTLD_NEXT, #name);
    FOR_EACH_FUNCTION(LOOK_UP)
}

/* Threads: each needs a timer of its own. */

typedef struct {
    void *(*posix_routine)(void *);
    int (*c11_routine)(void *);
    void *argument;
} Start;

static Start *new_start(Start start) {
    tl_process_start();
    Start *copy = malloc(sizeof *copy);
    if (copy != NULL)
        *copy = start;
    return copy;
}

static Start begin_thread(Start *copy) {
    const Start start = *copy;
    tl_thread_register(start.posix_routine != NULL ? (uintptr_t)start.posix_routine
                                                   : (uintptr_t)start.c11_routine);
    free(copy);
    return start;
}

static void *run_posix_thread(void *copy) {
    const Start start = begin_thread(copy);
    return start.posix_routine(start.argument);
}

static int run_c11_thread(void *copy) {
    const Start start = begin_thread(copy);
    return start.c11_routine(start.argument);
}

TL_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attr,
                             void *(*start_routine)(void *), void *arg) {
    Start *start = new_start((Start){.posix_routine = start_routine, .argument = arg});
    const int result =
        start != NULL ? REAL(pthread_create)(thread, attr, run_posix_thread, start) : EAGAIN;
    if (result != 0)
        free(start);
    return result;
}

TL_EXPORT int thrd_create(thrd_t *thr, thrd_start_t func, void *arg) {
    Start *start = new_start((Start){.c11_routine = func, .argument = arg});
    const int result = start != NULL ? REAL(thrd_create)(thr, run_c11_thread, start) : thrd_nomem;
    if (result != thrd_success)
        free(start);
    return result;
}

/* Signals: programs that reset or block them all must not end or stop the sampling. */

static bool is_ours(int number) {
    return number == TL_SAMPLE_SIGNAL && tl_header != NULL;
}

TL_EXPORT int sigaction(int sig, const struct sigaction *act, struct sigaction *oact) {
    static struct sigaction pretended;

    if (!is_ours(sig))
        return REAL(sigaction)(sig, act, oact);
    const struct sigaction previous = pretended;
    if (act != NULL)
        pretended = *act;
    if (oact != NULL)
        *oact = previous;
    return 0;
}

TL_EXPORT sighandler_t signal(int sig, sighandler_t handler) {
    return is_ours(sig) ? SIG_DFL : REAL(signal)(sig, handler);
}

static const sigset_t *without_ours(const sigset_t *set, sigset_t *copy) {
    if (set == NULL || tl_header == NULL)
        return set;
    *copy = *set;
    sigdelset(copy, TL_SAMPLE_SIGNAL);
    return copy;
}

TL_EXPORT int sigprocmask(int how, const sigset_t *set, sigset_t *oset) {
    sigset_t copy;
    return REAL(sigprocmask)(how, without_ours(set, &copy), oset);
}

TL_EXPORT int pthread_sigmask(int how, const sigset_t *newmask, sigset_t *oldmask) {
    sigset_t copy;
    return REAL(pthread_sigmask)(how, without_ours(newmask, &copy), oldmask);
}

/* Libraries: dlopen needs no wrapper, and one would change whose search path it uses. */

TL_EXPORT int dlclose(void *handle) {
    if (tl_header == NULL)
        return REAL(dlclose)(handle);

    TlSignalMask mask = tl_block_signals();
    tl_threads_hold(); /* which waits for the monitor to finish its pass */
    tl_modules_begin_unloading();
    tl_threads_let_go();
    tl_restore_signals(mask);

    const int result = REAL(dlclose)(handle);

    mask = tl_block_signals();
    const TlThread *first = tl_threads_hold();
    tl_modules_end_unloading(tl_nodes_forget, first);
    tl_threads_let_go();
    tl_restore_signals(mask);
    return result;
}

/* Namespaces: the kernel refuses some changes to a process with a second thread. */

static TlLock monitor_lock;

static TlSignalMask pause_monitor(void) {
    const TlSignalMask mask = tl_block_signals();
    if (tl_output_is_own()) {
        tl_lock(&monitor_lock);
        tl_monitor_stop();
    }
    return mask;
}

static int resume_monitor(TlSignalMask mask, int result) {
    const int saved_errno = errno;
    if (tl_output_is_own()) {
        tl_monitor_start();
        tl_unlock(&monitor_lock);
    }
    tl_restore_signals(mask);
    errno = saved_errno;
    return result;
}

TL_EXPORT int unshare(int flags) {
    const TlSignalMask mask = pause_monitor();
    return resume_monitor(mask, REAL(unshare)(flags));
}

TL_EXPORT int setns(int fd, int nstype) {
    const TlSignalMask mask = pause_monitor();
    return resume_monitor(mask, REAL(setns)(fd, nstype));
}
