#include "tl-sys.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/uio.h>

uint64_t tl_clock(clockid_t clock) {
    struct timespec now = {0};
    TL_SYSCALL(SYS_clock_gettime, clock, &now);
    return (uint64_t)now.tv_sec * TL_SECOND + (uint64_t)now.tv_nsec;
}

TlRawMoment tl_now(void) {
    enum {
        ATTEMPTS = 3
    };
    TlRawMoment best = {0};
    uint64_t narrowest = UINT64_MAX;

    /* An interruption between the two clocks would skew every timed call. */
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const uint64_t before = tl_ticks();
        const uint64_t time = tl_clock(CLOCK_MONOTONIC);
        const uint64_t width = tl_ticks() - before;
        if (width < narrowest) {
            narrowest = width;
            best = (TlRawMoment){time, before + width / 2};
        }
    }
    return best;
}

TlSignalMask tl_block_signals(void) {
    const TlSignalMask all = ~(TlSignalMask)0;
    TlSignalMask previous = 0;
    TL_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, &all, &previous, sizeof all);
    return previous;
}

void tl_restore_signals(TlSignalMask mask) {
    TL_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask);
}

void tl_lock(TlLock *lock) {
    enum {
        SPINS = 200
    };
    const struct timespec pause = {.tv_nsec = 20000};

    for (int tries = 0; __atomic_test_and_set(&lock->taken, __ATOMIC_ACQUIRE); tries++)
        if (tries >= SPINS)
            TL_SYSCALL(SYS_nanosleep, &pause);
}

void tl_unlock(TlLock *lock) {
    __atomic_clear(&lock->taken, __ATOMIC_RELEASE);
}

void *tl_map_memory(size_t size) {
    const long address = TL_SYSCALL(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address < 0)
        return NULL;
    TL_SYSCALL(SYS_madvise, address, size, MADV_NOHUGEPAGE);
    return (void *)address;
}

void tl_unmap(void *memory, size_t size) {
    if (memory != NULL)
        TL_SYSCALL(SYS_munmap, memory, size);
}

bool tl_peek(uintptr_t address, void *copy, size_t size) {
    const struct iovec to = {copy, size};
    const struct iovec from = {(void *)address, size};
    const long self = TL_SYSCALL(SYS_gettid);
    return TL_SYSCALL(SYS_process_vm_readv, self, &to, 1, &from, 1, 0) == (long)size;
}

bool tl_read_task_file(int tid, const char *name, char *text, size_t size) {
    char path[64];
    const char *end = path + sizeof path;
    char *at = tl_append_text(path, end, "/proc/self/task/");

    at = tl_append_number(at, end, (unsigned long)tid);
    tl_append_text(tl_append_text(at, end, "/"), end, name);

    const long fd = TL_SYSCALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const long length = TL_SYSCALL(SYS_read, fd, text, size - 1);
    TL_SYSCALL(SYS_close, fd);
    if (length <= 0)
        return false;
    text[length] = '\0';
    return true;
}

char *tl_append_text(char *to, const char *end, const char *text) {
    while (*text != '\0' && to + 1 < end)
        *to++ = *text++;
    *to = '\0';
    return to;
}

char *tl_append_number(char *to, const char *end, unsigned long number) {
    char digits[24];
    char *first = &digits[sizeof digits - 1];

    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return tl_append_text(to, end, first);
}

uint64_t tl_parse_number(const char **text, unsigned base) {
    const char *at = *text;
    uint64_t value = 0;

    if (at[0] == '0' && at[1] == 'x')
        at += 2;
    for (;; at++) {
        if (*at >= '0' && *at <= '9')
            value = value * base + (uint64_t)(*at - '0');
        else if (base == 16 && *at >= 'a' && *at <= 'f')
            value = value * base + (uint64_t)(*at - 'a' + 10);
        else
            break;
    }
    *text = *at != '\0' ? at + 1 : at;
    return value;
}
