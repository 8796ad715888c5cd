/* A track while its trace is being read: its changes in the order of the file, the older ones on
 * disk. */
#pragma once

#include "tl-trace-builder.h"

typedef struct {
    double time;
    guint32 kind_and_value; /* bit fields would be read before they are written, from cold memory */
    TlNotes notes;
} TlDraftChange;

enum {
    TL_CHANGE_KIND_BITS = 3
};

static inline TlChangeKind tl_draft_change_get_kind(const TlDraftChange *self) {
    return self->kind_and_value & ((1 << TL_CHANGE_KIND_BITS) - 1);
}

static inline guint32 tl_draft_change_get_value(const TlDraftChange *self) {
    return self->kind_and_value >> TL_CHANGE_KIND_BITS;
}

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

    double earliest;
    guint32 container;
    guint32 type;
    guint32 previous; /* in the same container, or TL_NO_ID */
    GArray *spills;   /* or NULL */
} TlTrackDraft;

void tl_track_draft_clear(TlTrackDraft *self);

TlChangeOutcome tl_track_draft_change(TlTrackDraft *self, const TlChange *change);

void tl_track_draft_spill(TlTrackDraft *self, TlShelf *shelf);
