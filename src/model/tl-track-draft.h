/* A track while its trace is being read: its changes in the order of the file, the older ones on
 * disk. */
#pragma once

#include "tl-trace-builder.h"

typedef struct {
    double time;
    guint32 kind : 3; /* a TlChangeKind */
    guint32 value : 29;
    TlNotes notes;
} TlDraftChange;

/* A variable's change takes the room of two. */
typedef struct {
    TlDraftChange change;
    double number;
    double unused;
} TlDraftStep;

typedef struct {
    TlStorePlace place;
    guint64 count;
} TlSpill;

typedef struct {
    TlDraftChange *tail;
    guint32 n_tail;
    guint32 capacity;
    double latest;
    guint32 *counts; /* by depth */
    guint32 depth;
    guint32 n_lanes;
    guint32 count;
    TlKind kind : 8;
    guint8 has_notes;
    guint8 is_nested;
    guint8 is_unordered;

    guint32 container;
    guint32 type;
    GArray *spills; /* or NULL */
} TlTrackDraft;

void tl_track_draft_clear(TlTrackDraft *self);

/* Adds to `*held` the memory that it takes. */
TlChangeOutcome tl_track_draft_change(TlTrackDraft *self, const TlChange *change, gsize *held);

void tl_track_draft_spill(TlTrackDraft *self, TlShelf *shelf);
