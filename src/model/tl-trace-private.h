/* What the code that builds a trace and the code that reads one agree on. */
#pragma once

#include "tl-trace.h"

/* Texts and notes lie in pages, and are counted in steps of a few bytes. A note is its field's id
 * plus one, in two bytes, and then its text; two zeros follow the last. */
enum {
    TL_TEXT_STEP = 4,
    TL_TEXT_PAGE_BITS = 19,
    TL_TEXT_PAGE_SIZE = TL_TEXT_STEP << TL_TEXT_PAGE_BITS
};
