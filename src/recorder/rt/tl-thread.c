#include "tl-thread.h"

#include "tl-modules.h"
#include "tl-nodes.h"
#include "tl-process.h"
#include "tl-sampler.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

/* An unlimited stack is reported as reaching down to the heap. */
#define LARGEST_STACK ((uintptr_t)64 << 30)

static struct {
    TlLock lock;
    TlThread *first;
    uint32_t n_started;
    pthread_key_t key;
} threads;

static TlStackRange find_own_stack(void) {
    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 0;

    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    const uintptr_t high = (uintptr_t)low + size;
    return (TlStackRange){high - (size < LARGEST_STACK ? size : LARGEST_STACK), high};
}

static bool write_record(TlThread *thread, uintptr_t routine) {
    /* The kernel's id for a thread's CPU clock, as pthread_getcpuclockid makes it. */
    enum {
        THREAD_CPU_CLOCK = 6
    };
    TlRawThread *record = tl_writer_reserve(&thread->writer, sizeof *record);
    if (record == NULL)
        return false;

    record->id = __atomic_fetch_add(&threads.n_started, 1, __ATOMIC_RELAXED);
    record->tid = (int32_t)TL_SYSCALL(SYS_gettid);
    record->routine = routine;
    record->epoch = tl_modules_epoch();
    record->start = tl_now();
    TL_SYSCALL(SYS_sched_getaffinity, 0, sizeof record->cpus, record->cpus);
    tl_writer_commit(&thread->writer, TL_RAW_THREAD, sizeof *record);

    thread->record = record;
    thread->cpu_clock = (clockid_t)(~(uint32_t)record->tid << 3 | THREAD_CPU_CLOCK);
    thread->cpu_at_start = tl_clock(thread->cpu_clock);
    thread->cpu_at_sample = thread->cpu_when_watched = thread->cpu_at_start;
    thread->watched_at = thread->described_at = record->start.time;
    thread->open_wait = NULL;
    return true;
}

static void enlist(TlThread *thread) {
    tl_lock(&threads.lock);
    thread->previous = NULL;
    thread->next = threads.first;
    if (thread->next != NULL)
        thread->next->previous = thread;
    threads.first = thread;
    tl_unlock(&threads.lock);
    tl_sampler_start_thread(thread);
}

static void unlist(const TlThread *thread) {
    tl_lock(&threads.lock);
    if (thread->next != NULL)
        thread->next->previous = thread->previous;
    *(thread->previous != NULL ? &thread->previous->next : &threads.first) = thread->next;
    tl_unlock(&threads.lock);
}

static void end_thread(void *data) {
    TlThread *thread = data;

    /* The destructors of other keys are the program's code, so go last. */
    if (++thread->destructor_rounds < PTHREAD_DESTRUCTOR_ITERATIONS) {
        pthread_setspecific(threads.key, thread);
        return;
    }

    const TlSignalMask mask = tl_block_signals();
    tl_sampler_stop_thread(thread);
    unlist(thread);
    thread->record->end = tl_now();
    tl_thread_describe(thread);
    tl_nodes_release(thread);
    tl_calls.thread = NULL;
    tl_unmap(thread, sizeof *thread);
    tl_restore_signals(mask);
}

void tl_threads_start(void) {
    pthread_key_create(&threads.key, end_thread);
}

TlThread *tl_thread_register(uintptr_t routine) {
    if (tl_header == NULL || tl_calls.thread != NULL)
        return tl_calls.thread;

    TlThread *thread = tl_map_memory(sizeof *thread);
    if (thread == NULL)
        return NULL;

    /* These call malloc, which may be the program's own and instrumented. */
    const int saved_errno = errno;
    tl_calls.is_off = true;
    tl_calls.stack = find_own_stack();
    pthread_setspecific(threads.key, thread);

    const TlSignalMask mask = tl_block_signals();
    tl_modules_discover(routine);
    if (write_record(thread, routine)) {
        thread->calls = &tl_calls;
        tl_calls.thread = thread;
        tl_calls.is_off = false;
        enlist(thread);
    } else {
        pthread_setspecific(threads.key, NULL);
        tl_unmap(thread, sizeof *thread);
    }
    tl_restore_signals(tl_sampler_unblocked(mask));
    errno = saved_errno;
    return tl_calls.thread;
}

TlThread *tl_thread_adopt(void) {
    tl_process_start();
    return tl_thread_register(0);
}

void tl_threads_restart(void) {
    TlThread *thread = tl_calls.thread;

    threads.lock = (TlLock){0};
    threads.first = NULL;
    threads.n_started = 0;
    if (thread == NULL)
        return;

    thread->writer = (TlWriter){0};
    if (tl_header != NULL && write_record(thread, 0)) {
        tl_nodes_restart();
        enlist(thread);
    } else {
        tl_nodes_release(thread);
        tl_calls.thread = NULL;
        pthread_setspecific(threads.key, NULL);
    }
}

TlThread *tl_threads_hold(void) {
    tl_lock(&threads.lock);
    return threads.first;
}

void tl_threads_let_go(void) {
    tl_unlock(&threads.lock);
}

void tl_thread_describe(TlThread *thread) {
    TlRawThread *record = thread->record;
    const uint64_t cpu = tl_clock(thread->cpu_clock);
    char name[sizeof record->name + 1];

    if (cpu > thread->cpu_at_start)
        record->cpu_time = cpu - thread->cpu_at_start;
    TL_SYSCALL(SYS_sched_getaffinity, record->tid, sizeof record->cpus, record->cpus);
    if (!tl_read_task_file(record->tid, "comm", name, sizeof name))
        return;
    for (char *at = name; *at != '\0'; at++)
        if (*at == '\n')
            *at = '\0';
    tl_append_text(record->name, record->name + sizeof record->name, name);
}

void tl_thread_capture(const TlThread *thread, const TlRegisters *registers, TlUnwinder *unwinder,
                       TlRawSample *sample) {
    const TlCalls *calls = thread->calls;
    const TlFrame *top = TL_LOAD(calls->top);
    const TlFrame *frame = NULL;

    unwinder->depth = 0;
    if (registers != NULL) {
        frame = tl_calls_find_live_frame(calls, registers->sp);
        tl_unwind(unwinder, *registers, calls->stack, frame != NULL ? frame->slot : UINTPTR_MAX);
    }
    sample->thread = thread->record->id;
    sample->node = frame != NULL ? frame->node->raw.id : 0;
    sample->account = top != NULL ? top->account->raw.id : 0;
    sample->epoch = tl_modules_epoch();
    sample->depth = unwinder->depth;
}

TlRawSample *tl_write_sample(TlWriter *writer, const TlRawSample *sample,
                             const TlUnwinder *unwinder) {
    const size_t size = sizeof *sample + sample->depth * sizeof *sample->stack;
    TlRawSample *record = tl_header->lost_errno == 0 ? tl_writer_reserve(writer, size) : NULL;
    if (record == NULL)
        return NULL;

    *record = *sample;
    for (uint32_t i = 0; i < sample->depth; i++)
        record->stack[i] = unwinder->stack[i];
    tl_writer_commit(writer, TL_RAW_SAMPLE, size);
    return record;
}
