/* What lies where in a timeline. */
#pragma once

#include "tl-timeline.h"

typedef enum {
    TL_AREA_NONE,
    TL_AREA_OVERVIEW,
    TL_AREA_RULER,
    TL_AREA_DIVIDER, /* between the names and the lanes */
    TL_AREA_EXPANDER,
    TL_AREA_NAME,
    TL_AREA_LANES,
} TlArea;

typedef struct {
    TlArea area;
    const TlRow *row; /* or NULL; it holds until the rows are listed anew */
    guint32 lane;
    TlItem item; /* the container, for a name or a summary */
} TlPick;

TlArea tl_timeline_find_area(const TlTimeline *self, TlPoint point);

/* Arrows are found as they were last painted. */
TlPick tl_timeline_pick(const TlTimeline *self, TlPoint point);

/* The mix of the column at `x`; it has no values if the column is empty. */
TlSpan tl_timeline_sample(const TlTimeline *self, const TlRow *row, guint32 lane, double x);

/* Where an item is drawn, at least a pixel wide; empty if that is out of view. */
TlBox tl_timeline_locate(const TlTimeline *self, TlItem item);
