/* System calls without the C library. They leave errno alone, are safe in signal handlers and on
 * the monitor's thread, and cannot be replaced by the program. Errors are negative results. */
#pragma once

#include "tl-raw.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <time.h>

#define TL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TL_EXPORT __attribute__((visibility("default")))
#define TL_LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define TL_STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)

enum {
    TL_MILLISECOND = 1000 * 1000,
    TL_SECOND = 1000 * TL_MILLISECOND
};

static inline long tl_syscall6(long number, long a, long b, long c, long d, long e, long f) {
#if defined(__x86_64__)
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    register long r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
#elif defined(__aarch64__)
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d;
    register long x4 __asm__("x4") = e;
    register long x5 __asm__("x5") = f;
    __asm__ volatile("svc 0"
                     : "+r"(x0)
                     : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                     : "memory");
    return x0;
#else
#error "The recorder needs x86-64 or AArch64"
#endif
}

#define TL_SYSCALL_PADDED(number, a, b, c, d, e, f, ...)                                           \
    tl_syscall6(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define TL_SYSCALL(...) TL_SYSCALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

static inline uint64_t tl_ticks(void) {
#if defined(__x86_64__)
    return __builtin_ia32_rdtsc();
#else
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#endif
}

/* Nanoseconds, or 0 if the clock is gone. */
uint64_t tl_clock(clockid_t clock);
TlRawMoment tl_now(void);

typedef uint64_t TlSignalMask;
TlSignalMask tl_block_signals(void);
void tl_restore_signals(TlSignalMask mask);

/* Take a lock only with signals blocked. */
typedef struct {
    bool taken;
} TlLock;
void tl_lock(TlLock *lock);
void tl_unlock(TlLock *lock);

/* Zeroed memory that costs nothing until it is touched, or NULL. */
void *tl_map_memory(size_t size);
void tl_unmap(void *memory, size_t size);

/* Copies from an address that may not be mapped. */
bool tl_peek(uintptr_t address, void *copy, size_t size);

/* Reads /proc/self/task/TID/NAME as a string. */
bool tl_read_task_file(int tid, const char *name, char *text, size_t size);

/* Text without the C library. Both append as much as fits before `end`, with a terminator. */
char *tl_append_text(char *to, const char *end, const char *text);
char *tl_append_number(char *to, const char *end, unsigned long number);
/* Reads digits, after any "0x", and moves `text` past them and one separator. */
uint64_t tl_parse_number(const char **text, unsigned base);
