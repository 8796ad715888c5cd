/* Work that takes a known CPU time, however busy the machine is. */
#pragma once

#include <time.h>

#define NOT_INLINED __attribute__((noinline, used))
#define INLINED static inline __attribute__((always_inline))
/* After a call, this keeps it from becoming a jump. */
#define STAY() __asm__ volatile("" ::: "memory")

INLINED double thread_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A macro, so that the time is its user's own. */
#define SPIN(milliseconds)                                                                         \
    for (const double end = thread_milliseconds() + (milliseconds); thread_milliseconds() < end;)  \
        for (volatile int turn = 0; turn < 50000; turn = turn + 1) {                               \
        }
