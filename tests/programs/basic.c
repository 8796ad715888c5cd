#include "work.h"

#include <stdio.h>
#include <stdlib.h>

static volatile long sink;

static NOT_INLINED void tiny(long i) {
    sink += i;
}

INLINED void inlined_part(void) {
    SPIN(150); /* inlined line */
}

static NOT_INLINED void heavy(void) {
    SPIN(100); /* heavy line */
}

static NOT_INLINED void middle(void) {
    for (int i = 0; i < 3; i++)
        heavy();
    inlined_part();
}

static NOT_INLINED int compare(const void *a, const void *b) {
    sink++;
    return *(const int *)a - *(const int *)b;
}

static NOT_INLINED double many_arguments(long a, long b, long c, long d, long e, long f, double x,
                                         double y, long double z) {
    return (double)(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f) + x * y + (double)z;
}

int main(int argc, char **argv) {
    static int numbers[1000];

    for (int i = 0; i < 1000; i++)
        numbers[i] = i * 7919 % 1000;
    qsort(numbers, 1000, sizeof *numbers, compare);
    printf("%ld\n", sink);
    for (long i = 0; i < 3000000; i++)
        tiny(i);
    middle();
    printf("%g\n", many_arguments(argc, argc + 1, argc + 2, argc + 3, argc + 4, argc + 5,
                                  argc * 0.5, argc * 8.0, argc * 100.0L));
    return 0;
}
