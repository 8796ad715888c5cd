/* Control flow that does not nest simply. */
#include "work.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>

static volatile long sink;

static NOT_INLINED long fibonacci(int n) {
    if (n < 2)
        return n;
    const long a = fibonacci(n - 1);
    const long b = fibonacci(n - 2);
    STAY();
    return a + b;
}

static void pong(int depth);

static NOT_INLINED void bottom(void) {
    SPIN(200);
}

static NOT_INLINED void ping(int depth) {
    if (depth > 0)
        pong(depth - 1);
    else
        bottom();
    STAY();
}

static NOT_INLINED void pong(int depth) {
    ping(depth);
    STAY();
}

static void recursion(void) {
    sink = fibonacci(25);
    ping(5000);
}

static jmp_buf landing;

static NOT_INLINED void jumper(void) {
    if (sink >= 0)
        longjmp(landing, 1);
}

static NOT_INLINED void skipped(void) {
    jumper();
    STAY();
}

static NOT_INLINED void afterwards(void) {
    volatile char room[4096];
    room[0] = 0;
    sink += room[0];
}

static NOT_INLINED void catcher(void) {
    for (volatile int i = 0; i < 1000; i++) {
        if (setjmp(landing) == 0)
            skipped();
        afterwards();
    }
    if (setjmp(landing) == 0)
        skipped();
    SPIN(200);
}

static int is_odd(long n);

static NOT_INLINED int is_even(long n) {
    return n == 0 ? 1 : is_odd(n - 1);
}

static NOT_INLINED int is_odd(long n) {
    return n == 0 ? 0 : is_even(n - 1);
}

static NOT_INLINED void target(void) {
    SPIN(100);
}

static void (*volatile indirect)(void) = target;

static NOT_INLINED void jumps_directly(void) {
    sink++;
    target();
}

static NOT_INLINED void jumps_indirectly(void) {
    indirect();
}

static NOT_INLINED size_t jumps_to_library(const char *text) {
    return strlen(text + sink % 2);
}

static void tail_calls(const char *text) {
#ifdef __clang__
    sink = is_even(10000); /* clang's exit hook leaves no tail calls */
#else
    sink = is_even(10000000);
#endif
    jumps_directly();
    jumps_indirectly();
    for (int i = 0; i < 100; i++)
        sink += (long)jumps_to_library(text);
}

static volatile sig_atomic_t n_alarms;

static NOT_INLINED void shared(void) {
    STAY();
}

static NOT_INLINED void on_alarm(int number) {
    shared();
    n_alarms++;
}

static void signals(int flags) {
    static char stack[65536];
    const stack_t alternate = {.ss_sp = stack, .ss_size = sizeof stack};
    const struct sigaction action = {.sa_handler = on_alarm, .sa_flags = flags};
    const struct itimerval often = {{0, 100}, {0, 100}};
    const struct itimerval never = {{0, 0}, {0, 0}};
    long n_calls = 0;

    sigaltstack(&alternate, NULL);
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &often, NULL);
    for (; n_alarms < 2000; n_calls++)
        shared();
    setitimer(ITIMER_REAL, &never, NULL);
    printf("%d %ld\n", n_alarms, n_calls + n_alarms);
}

static ucontext_t scheduler, coroutine;

static NOT_INLINED void step(void) {
    SPIN(2);
    swapcontext(&coroutine, &scheduler);
    STAY();
}

static NOT_INLINED void body(void) {
    while (sink >= 0)
        step();
}

static void coroutines(void) {
    static char stack[65536];

    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&coroutine, body, 0);
    for (int i = 0; i < 100; i++) {
        swapcontext(&scheduler, &coroutine);
        afterwards();
    }
}

int main(int argc, char **argv) {
    if (strcmp(argv[1], "recursion") == 0)
        recursion();
    else if (strcmp(argv[1], "longjmp") == 0)
        catcher();
    else if (strcmp(argv[1], "tail") == 0)
        tail_calls(argv[0]);
    else if (strcmp(argv[1], "coroutines") == 0)
        coroutines();
    else
        signals(strcmp(argv[1], "altstack") == 0 ? SA_ONSTACK : 0);
    return 0;
}
