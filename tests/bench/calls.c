/* calls THREADS CALLS [rdtsc]: each thread makes tiny calls; with "rdtsc", each call reads the
 * clock twice, which is the least that timing it could cost. */
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    MOST_THREADS = 64
};

static long n_calls;
static bool reads_clock;

static inline void read_clock(void) {
#if defined(__x86_64__)
    __asm__ volatile("rdtsc" ::: "rax", "rdx");
#else
    __asm__ volatile("mrs x9, cntvct_el0" ::: "x9");
#endif
}

static __attribute__((noinline)) long tiny(long value) {
    __asm__ volatile("" : "+r"(value));
    return value + 1;
}

static void *work(void *unused) {
    long value = 0;

    if (reads_clock) {
        while (value < n_calls) {
            read_clock();
            value = tiny(value);
            read_clock();
        }
    }
    while (value < n_calls)
        value = tiny(value);
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t threads[MOST_THREADS];
    const long n_threads = argc > 2 ? strtol(argv[1], NULL, 10) : 0;

    if (n_threads < 1 || n_threads > MOST_THREADS)
        return 2;
    n_calls = strtol(argv[2], NULL, 10);
    reads_clock = argc > 3;
    for (long t = 0; t < n_threads; t++)
        pthread_create(&threads[t], NULL, work, NULL);
    for (long t = 0; t < n_threads; t++)
        pthread_join(threads[t], NULL);
    return 0;
}
