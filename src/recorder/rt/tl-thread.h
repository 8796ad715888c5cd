/* The threads of the measured process. */
#pragma once

#include "tl-calls.h"
#include "tl-output.h"

struct TlThread {
    TlThread *next, *previous;
    const TlCalls *calls;
    TlRawThread *record;
    TlWriter writer;
    clockid_t cpu_clock;
    uint64_t cpu_at_start;
    int destructor_rounds;

    /* The call tree. */
    void *tree_memory;
    size_t tree_memory_size;
    TlNode *newest_node;
    uint32_t n_nodes;

    /* The sampler. */
    int timer; /* -1 if there is none */
    uint64_t cpu_at_sample;

    /* The monitor. */
    uint64_t watched_at;
    uint64_t cpu_when_watched;
    uint64_t described_at;
    TlRawSample *open_wait;

    TlUnwinder unwinder;
};

/* Call once, before any thread is registered. */
void tl_threads_start(void);

/* Starts measuring the calling thread. Returns NULL if the process is not being recorded. */
TlThread *tl_thread_register(uintptr_t routine);

/* The same for a thread whose start was not seen; it starts the recorder if need be. */
TlThread *tl_thread_adopt(void);

/* In the child of a fork, where only the calling thread is left. */
void tl_threads_restart(void);

/* Returns the list of threads, none of which ends until it is let go. Block signals first. */
TlThread *tl_threads_hold(void);
void tl_threads_let_go(void);

/* Brings its CPU time, name and binding up to date in the file. */
void tl_thread_describe(TlThread *thread);

/* Fills in where `thread` is, and leaves its stack in `unwinder`. With NULL for its registers,
 * there is no stack. */
void tl_thread_capture(const TlThread *thread, const TlRegisters *registers, TlUnwinder *unwinder,
                       TlRawSample *sample);

/* Returns the sample's place in the file, or NULL if there is no room. */
TlRawSample *tl_write_sample(TlWriter *writer, const TlRawSample *sample,
                             const TlUnwinder *unwinder);
