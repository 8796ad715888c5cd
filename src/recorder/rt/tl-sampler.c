#include "tl-sampler.h"

#include "tl-modules.h"

/* The C library's own, behind our wrapper and any sanitizer's. */
int library_sigaction(int number, const struct sigaction *action,
                      struct sigaction *previous) __asm__("__sigaction");

static uintptr_t own_start, own_end;

static void on_timer(int number, siginfo_t *info, void *context) {
    TlThread *thread = tl_calls.thread;
    if (thread == NULL || info->si_code != SI_TIMER)
        return;

    const TlRegisters registers = tl_registers_from_context(&((ucontext_t *)context)->uc_mcontext);
    const bool is_ours = registers.pc >= own_start && registers.pc < own_end;
    const uint64_t cpu = tl_clock(thread->cpu_clock);
    TlRawSample sample = {
        .time = tl_clock(CLOCK_MONOTONIC),
        .duration = cpu - thread->cpu_at_sample,
        .activity = is_ours ? TL_RAW_IN_RECORDER : TL_RAW_ON_CPU,
    };

    thread->cpu_at_sample = cpu;
    thread->record->cpu_time = cpu - thread->cpu_at_start;
    tl_thread_capture(thread, is_ours ? NULL : &registers, &thread->unwinder, &sample);
    tl_write_sample(&thread->writer, &sample, &thread->unwinder);
}

void tl_sampler_start(void) {
    struct sigaction action = {.sa_sigaction = on_timer,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};

    const TlModule *own = tl_modules_lookup((uintptr_t)on_timer);

    if (own != NULL) {
        own_start = own->start;
        own_end = own->end;
    }
    /* Not sigfillset, which leaves out the signal that cancels a thread. */
    *(TlSignalMask *)&action.sa_mask = ~(TlSignalMask)0;
    library_sigaction(TL_SAMPLE_SIGNAL, &action, NULL);
}

void tl_sampler_start_thread(TlThread *thread) {
    /* The kernel checks the timer at its own tick, which is every 1 to 10 ms. The first sample
     * comes at once, or a thread shorter than the period would never have one. */
    const struct itimerspec period = {.it_interval.tv_nsec = TL_MILLISECOND, .it_value.tv_nsec = 1};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TL_SAMPLE_SIGNAL};

    event._sigev_un._tid = thread->record->tid;
    thread->timer = -1;
    if (TL_SYSCALL(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &thread->timer) < 0 ||
        TL_SYSCALL(SYS_timer_settime, thread->timer, 0, &period, NULL) < 0)
        tl_output_set_flag(TL_RAW_NO_TIMER);
}

void tl_sampler_stop_thread(const TlThread *thread) {
    if (thread->timer >= 0)
        TL_SYSCALL(SYS_timer_delete, thread->timer);
}
