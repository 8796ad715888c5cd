/* What both writers are given: rounds that go through the containers in turn. A round is a push
 * and a pop, and in the mixed workload also an event, a variable and the halves of a link. */
#pragma once

#include <stdint.h>

enum {
    N_CONTAINERS = 16,
    N_VALUES = 8
};

/* Seconds from a clock that counts nanoseconds, as a tracer would have them. */
static inline double tick(uint64_t *clock) {
    *clock += 200 + (*clock * UINT64_C(0x9e3779b97f4a7c15) >> 54);
    return (double)*clock * 1e-9;
}
