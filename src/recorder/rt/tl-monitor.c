#include "tl-monitor.h"

#include "tl-thread.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#ifndef SYS_close_range
#define SYS_close_range 436
#endif
#ifndef SYS_futex_waitv
#define SYS_futex_waitv 449
#endif

enum {
    SHORTEST_PERIOD = 4 * TL_MILLISECOND,
    LONGEST_PERIOD = 200 * TL_MILLISECOND,
    JITTER = 2 * TL_MILLISECOND, /* against locking on to a program's own rhythm */
    PERIODS_A_PASS = 50,         /* with many threads, the monitor slows down to take 2% of a CPU */
    DESCRIBING_PERIOD = 250 * TL_MILLISECOND,
    STACK_SIZE = 64 * 1024,
    MOST_DESCRIPTORS_CLOSED = 64 * 1024,
};

static struct {
    int tid;
    uint32_t must_stop;
    uint64_t now;
    TlWriter writer;
    TlUnwinder unwinder;
    _Alignas(64) char stack[STACK_SIZE];
    _Alignas(64) uintptr_t thread_block[64]; /* what the thread pointer points to */
} monitor;

/* The C library's own: ThreadSanitizer's wrapper takes every clone for a fork. */
int library_clone(int (*run)(void *), void *stack, int flags, void *argument,
                  ...) __asm__("__clone");

static TlRawActivity classify(uint64_t system_call) {
    switch (system_call) {
    case SYS_futex:
    case SYS_futex_waitv:
    case SYS_wait4:
    case SYS_waitid:
    case SYS_rt_sigsuspend:
    case SYS_rt_sigtimedwait:
#ifdef SYS_pause
    case SYS_pause:
#endif
        return TL_RAW_WAITING_FOR_PEER;
    default:
        return TL_RAW_WAITING_OUTSIDE;
    }
}

/* The file reads "running", or "NUMBER [six arguments] SP PC" with -1 for a page fault. */
static bool read_blocked_state(const TlThread *thread, TlRegisters *registers,
                               TlRawSample *sample) {
    char text[256];
    const char *at = text;

    if (!tl_read_task_file(thread->record->tid, "syscall", text, sizeof text) || *at == 'r')
        return false;
    const bool is_system_call = *at != '-';
    at += !is_system_call;
    const uint64_t number = tl_parse_number(&at, 10);
    sample->activity = is_system_call ? classify(number) : TL_RAW_WAITING_OUTSIDE;
    while (*at != '\0') {
        registers->sp = registers->pc;
        registers->pc = tl_parse_number(&at, 16);
    }
    return registers->pc != 0;
}

static TlRawSample *sample_wait(const TlThread *thread, uint64_t elapsed) {
    TlRawSample sample = {.time = monitor.now, .duration = elapsed};
    TlRegisters registers = {0};

    if (!read_blocked_state(thread, &registers, &sample))
        return NULL;
    tl_thread_capture(thread, &registers, &monitor.unwinder, &sample);

    /* If the thread woke meanwhile, its stack changed under us. */
    if (tl_clock(thread->cpu_clock) != thread->cpu_when_watched)
        return NULL;
    return tl_write_sample(&monitor.writer, &sample, &monitor.unwinder);
}

static void watch(TlThread *thread) {
    if (monitor.now <= thread->watched_at)
        return;

    const uint64_t cpu = tl_clock(thread->cpu_clock);
    const uint64_t elapsed = monitor.now - thread->watched_at;
    const uint64_t ran = cpu - thread->cpu_when_watched;
    if (cpu == 0)
        return;
    thread->watched_at = monitor.now;
    thread->cpu_when_watched = cpu;
    thread->record->cpu_time = cpu - thread->cpu_at_start;

    if (ran == 0 && thread->open_wait != NULL) {
        thread->open_wait->duration += elapsed;
        thread->open_wait->time = monitor.now;
        return;
    }
    thread->open_wait = ran < elapsed - elapsed / 200 ? sample_wait(thread, elapsed) : NULL;

    /* Names and bindings are mostly set early, so look often at first. */
    const uint64_t since = monitor.now - thread->described_at;
    if (since > DESCRIBING_PERIOD || since > thread->described_at - thread->record->start.time) {
        thread->described_at = monitor.now;
        tl_thread_describe(thread);
    }
}

/* The thread has a copy of the descriptor table, so that the files it opens are not the
 * program's. The copies must go, or a pipe that the program closes would stay open. */
static void close_descriptors(void) {
    struct rlimit limit = {0};

    if (TL_SYSCALL(SYS_close_range, 0, UINT32_MAX, 0) == 0)
        return;
    TL_SYSCALL(SYS_prlimit64, 0, RLIMIT_NOFILE, NULL, &limit);
    for (rlim_t fd = 0; fd < limit.rlim_cur && fd < MOST_DESCRIPTORS_CLOSED; fd++)
        TL_SYSCALL(SYS_close, fd);
}

static int run(void *unused) {
    uint64_t period = SHORTEST_PERIOD / 2;

    close_descriptors();
    TL_SYSCALL(SYS_prctl, PR_SET_NAME, "tautline");
    for (;;) {
        const struct timespec pause = {.tv_nsec = (long)period};
        TL_SYSCALL(SYS_futex, &monitor.must_stop, FUTEX_WAIT_PRIVATE, false, &pause);
        if (TL_LOAD(monitor.must_stop))
            return 0;

        const uint64_t cpu_before = tl_clock(CLOCK_THREAD_CPUTIME_ID);
        monitor.now = tl_clock(CLOCK_MONOTONIC);
        for (TlThread *thread = tl_threads_hold(); thread != NULL; thread = thread->next)
            watch(thread);
        tl_threads_let_go();
        tl_output_stamp();

        period = (tl_clock(CLOCK_THREAD_CPUTIME_ID) - cpu_before) * PERIODS_A_PASS;
        period = period < SHORTEST_PERIOD ? SHORTEST_PERIOD : period;
        period = period > LONGEST_PERIOD ? LONGEST_PERIOD : period;
        period += (tl_ticks() * TL_HASH_FACTOR >> TL_HASH_SHIFT) % JITTER;
    }
}

void tl_monitor_start(void) {
    const int flags =
        CLONE_VM | CLONE_FS | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS;

    monitor.must_stop = false;
    monitor.writer = (TlWriter){0};
    monitor.thread_block[0] = (uintptr_t)monitor.thread_block;
    monitor.tid = library_clone(run, monitor.stack + sizeof monitor.stack, flags, NULL, NULL,
                                monitor.thread_block);
    if (monitor.tid < 0)
        tl_output_set_flag(TL_RAW_NO_MONITOR);
}

void tl_monitor_stop(void) {
    TL_STORE(monitor.must_stop, true);
    TL_SYSCALL(SYS_futex, &monitor.must_stop, FUTEX_WAKE_PRIVATE, 1);
    while (monitor.tid > 0 && TL_SYSCALL(SYS_tgkill, tl_header->pid, monitor.tid, 0) == 0)
        TL_SYSCALL(SYS_sched_yield);
    monitor.tid = 0;
}
