#include "tl-rare.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_CROWDED = 32,
    ONE_IN = 50, /* more than that are not rare */
    OCTAVES_ABOVE = 3,
    N_OCTAVES = 256, /* a float's exponents */
    EXPONENT_BIAS = 127,
    MANTISSA_BITS = 23
};

float tl_rare_find_threshold(const TlSpan *spans, guint32 n_spans) {
    guint32 counts[N_OCTAVES] = {0};
    guint32 n_crowded = 0;

    if (n_spans < FEWEST_CROWDED)
        return INFINITY;
    for (guint32 i = 0; i < n_spans; i++) {
        guint32 bits;
        memcpy(&bits, &spans[i].mix.longest, sizeof bits);
        counts[bits >> MANTISSA_BITS & (N_OCTAVES - 1)]++;
        n_crowded += spans[i].right - spans[i].left <= 2;
    }
    if (n_crowded < FEWEST_CROWDED)
        return INFINITY;

    /* The usual is what all but a few columns stay under. */
    int usual = N_OCTAVES - 1;
    guint32 above = counts[usual];
    while (above <= n_spans / ONE_IN + 1)
        above += counts[--usual];
    return usual > 0 ? ldexpf(1, usual + OCTAVES_ABOVE - EXPONENT_BIAS) : INFINITY;
}
