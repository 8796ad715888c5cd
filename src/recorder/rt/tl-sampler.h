/* Samples threads while they run. A timer on a thread's CPU clock cannot fire while the thread is
 * blocked, so no system call is interrupted, and it needs no privilege. */
#pragma once

#include "tl-thread.h"

/* A real-time signal that neither Valgrind nor Java takes. */
enum {
    TL_SAMPLE_SIGNAL = 59
};

void tl_sampler_start(void);
void tl_sampler_start_thread(TlThread *thread);
void tl_sampler_stop_thread(const TlThread *thread);

static inline TlSignalMask tl_sampler_unblocked(TlSignalMask mask) {
    return mask & ~((TlSignalMask)1 << (TL_SAMPLE_SIGNAL - 1));
}
