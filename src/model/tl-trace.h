/* A trace, in Paje's model: a tree of typed containers that hold nested states, events, variables
 * and links. It lies in a store, mostly on disk. Build one with TlTraceBuilder; after that it never
 * changes, and any thread may read it.
 *
 * Times count from `origin`, in the trace's own unit. Ids are indices into TlTrace's arrays. */
#pragma once

#include "tl-id-table.h"
#include "tl-store.h"
#include "tl-time-range.h"

/* The root container, and its type. */
#define TL_TRACE_ROOT 0

/* See tl_trace_get_text(). 0 is the empty text. */
typedef guint32 TlText;

/* The extra fields of something; see tl_trace_next_note(). 0 is none. */
typedef guint32 TlNotes;

typedef struct {
    TlNotes opening;
    TlNotes closing;
} TlNotePair;

/* 0xRRGGBBAA; 0 if the trace gives none. */
typedef guint32 TlPackedColour;

typedef enum {
    TL_KIND_CONTAINER,
    TL_KIND_STATE,
    TL_KIND_EVENT,
    TL_KIND_VARIABLE,
    TL_KIND_LINK,
    TL_N_KINDS
} TlKind;

typedef struct {
    TlText name;
    TlKind kind;
    guint32 parent;    /* a container type; TL_NO_ID for the root's type */
    guint32 from_type; /* of a link's ends */
    guint32 to_type;
    TlPackedColour colour;
    guint64 count; /* of its containers, states, events, steps or links */
    double least;  /* of a variable, in any container */
    double greatest;
} TlTraceType;

/* What a state, event or link is. */
typedef struct {
    TlText name;
    guint32 type;
    TlPackedColour colour;
    TlText file; /* the first source position that the trace gives for it, or 0 */
    guint32 line;
    guint32 is_declared;
    guint64 count;
} TlTraceValue;

typedef struct {
    TlText name;
    guint32 type;
    guint32 parent; /* these three may be TL_NO_ID */
    guint32 first_child;
    guint32 next_sibling;
    TlNotePair notes;
    guint32 first_track;
    guint32 n_tracks;
    guint32 n_tracks_within; /* with its descendants' tracks, which follow its own */
    guint32 n_within;        /* itself and its descendants */
    double start;
    double end;
} TlContainer;

/* The states, events or steps of one type in one container. There is none without any. */
typedef struct {
    guint32 container;
    guint32 type;
    guint32 first_lane;
    guint32 n_lanes; /* one for each depth of states; 1 for events and steps */
    guint64 count;

    /* For the code that sums up states. */
    TlStorePlace innermost_levels;
    TlStorePlace keys;
    TlStorePlace checkpoints;
    guint32 n_keys;
    guint32 n_checkpoints;
    guint32 n_cells;
    guint32 is_flat; /* it has too many call paths for a profile to tell them apart */
} TlTrack;

/* States that do not overlap, events or steps, in the order of time. */
typedef struct {
    TlStorePlace records;
    TlStorePlace notes;
    TlStorePlace levels;
    guint32 count;
    guint32 has_notes;
} TlLane;

/* An event is a state of no length. */
typedef struct {
    double start;
    double end;
    guint32 value;
    guint32 key : 31; /* see tl-trace-tally.h */
    guint32 has_children : 1;
} TlState;

/* A variable has this value until its next step, or its container's end. */
typedef struct {
    double time;
    double value;
} TlVariableStep;

/* It may end before it starts. */
typedef struct {
    double start;
    double end;
    guint32 from;
    guint32 to;
    guint32 owner;
    guint32 value;
    TlNotePair notes; /* its key is the first of the opening ones */
} TlLink;

typedef enum {
    TL_FIELD_STRING,
    TL_FIELD_INT,
    TL_FIELD_DOUBLE,
    TL_FIELD_HEX,
    TL_FIELD_DATE,
    TL_FIELD_COLOUR,
} TlFieldType;

typedef enum {
    TL_ROLE_NONE,
    TL_ROLE_KEY,
    TL_ROLE_FILE,
    TL_ROLE_LINE,
    TL_ROLE_SIZE, /* of a link, in bytes */
} TlFieldRole;

typedef struct {
    TlText name;
    TlFieldType type;
    TlFieldRole role;
} TlField;

typedef struct {
    const TlField *field;
    const char *text;
} TlNote;

/* The part of a trace that is no array. */
typedef struct {
    double origin;
    TlTimeRange extent;   /* of everything, containers too */
    TlTimeRange activity; /* of the states, events, steps and links */
    guint64 counts[TL_N_KINDS];
    TlText unit; /* of time: "s" or "ms" */
    guint32 n_types;
    guint32 n_values;
    guint32 n_containers;
    guint32 n_tracks;
    guint32 n_lanes;
    guint32 n_fields;
    guint32 n_text_pages;
    guint32 n_link_pages;
    guint32 deepest; /* the most lanes in a track */
    TlStorePlace types, values, containers, tracks, lanes, fields, text_pages, link_pages;
} TlTraceFacts;

typedef struct TlLinkPage TlLinkPage;

typedef struct {
    TlStore *store;
    const TlTraceFacts *facts;
    const TlTraceType *types;
    const TlTraceValue *values;
    const TlContainer *containers;
    const TlTrack *tracks; /* by container in preorder, then by type */
    const TlLane *lanes;
    const TlField *fields;
    const TlStorePlace *text_pages;
    const TlLinkPage *link_pages; /* see tl-links.h */
} TlTrace;

/* Takes a sealed store. */
TlTrace *tl_trace_new(TlStore *store, TlStorePlace facts);
void tl_trace_free(TlTrace *self);

/* The bytes that the file had, which may not be UTF-8. */
const char *tl_trace_get_text(const TlTrace *self, TlText text);

/* Steps through notes. `note` starts out as zeros. */
gboolean tl_trace_next_note(const TlTrace *self, TlNotes notes, TlNote *note);
/* The text of the first note with that role, or NULL. */
const char *tl_trace_find_note(const TlTrace *self, TlNotePair notes, TlFieldRole role);

TlKind tl_trace_get_kind(const TlTrace *self, const TlTrack *track);
const TlLane *tl_trace_get_lane(const TlTrace *self, const TlTrack *track, guint32 depth);
const TlState *tl_trace_get_states(const TlTrace *self, const TlLane *lane);
const TlVariableStep *tl_trace_get_steps(const TlTrace *self, const TlLane *lane);
TlNotePair tl_trace_get_notes(const TlTrace *self, const TlLane *lane, guint32 index);

/* The container after `id` in preorder, or TL_NO_ID. */
guint32 tl_trace_next_container(const TlContainer *containers, guint32 id);

/* The first state that starts at `time` or later; `count` if there is none. */
guint32 tl_states_find_start(const TlState *states, guint32 count, double time);
/* The same, or the one before it if that lasts beyond `time`. */
guint32 tl_states_find_first(const TlState *states, guint32 count, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTrace, tl_trace_free)
