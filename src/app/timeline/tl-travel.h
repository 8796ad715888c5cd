/* The range of time that a timeline shows, as it moves: where it is heading, and where it was. */
#pragma once

#include "tl-timeline.h"

typedef enum {
    TL_MOVE_JUMP,   /* glides there, and is a step of the history */
    TL_MOVE_STEP,   /* glides there; steps in quick succession count as one */
    TL_MOVE_FOLLOW, /* the same, but at once: it is under a pointer or finger */
} TlMove;

typedef struct {
    TlTimeline *timeline;
    TlTimeRange goal;
    GArray *back; /* of ranges, the nearest last */
    GArray *forward;
    gint64 last_step; /* on the monotonic clock */
} TlTravel;

TlTravel *tl_travel_new(TlTimeline *timeline);
void tl_travel_free(TlTravel *self);

void tl_travel_go(TlTravel *self, TlTimeRange range, TlMove move);
/* A factor below 1 zooms in. `anchor` is the share of the width that stays in place. */
void tl_travel_zoom(TlTravel *self, double factor, double anchor, TlMove move);
/* By a share of the width. */
void tl_travel_pan(TlTravel *self, double share, TlMove move);

void tl_travel_go_back(TlTravel *self);
void tl_travel_go_forward(TlTravel *self);

/* Moves the timeline on towards the goal; FALSE once it is there. */
gboolean tl_travel_advance(TlTravel *self, double seconds);
