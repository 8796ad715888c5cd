/* The selected range and item, as boxes to lay over a timeline's picture. They change with every
 * move of the pointer, and the picture under them need not. */
#pragma once

#include "tl-timeline.h"

typedef struct {
    TlBox box;
    TlColour colour;
} TlPatch;

/* Of TlPatch, from the bottom up. */
GArray *tl_overlay_new(const TlTimeline *timeline);
