/* Collects a trace from one thread at a time, in bounded memory, and then packs it on every core.
 * It takes whatever it is given: checking a file against its own hierarchy is the reader's job. */
#pragma once

#include "tl-meter.h"
#include "tl-trace.h"

/* Readers refuse what goes beyond these. */
enum {
    TL_TRACE_MOST_TYPES = 1 << 16,
    TL_TRACE_MOST_VALUES = 1 << 24,
    TL_TRACE_MOST_CONTAINERS = 1 << 22,
    TL_TRACE_MOST_FIELDS = 1 << 14,
    TL_TRACE_DEEPEST_CONTAINER = 256,
    TL_TRACE_DEEPEST_STATE = 1 << 14,
    TL_TRACE_MOST_IN_TRACK = G_MAXINT32,
};

typedef struct TlTraceBuilder TlTraceBuilder;

typedef enum {
    TL_CHANGE_PUSH, /* also an event */
    TL_CHANGE_POP,
    TL_CHANGE_SET, /* of a variable too */
    TL_CHANGE_RESET,
    TL_CHANGE_ADD,
} TlChangeKind;

typedef struct {
    TlChangeKind kind;
    guint32 value;
    double time;
    double number; /* of a variable */
    TlNotes notes;
} TlChange;

typedef enum {
    TL_CHANGE_MADE,
    TL_CHANGE_OUT_OF_ORDER, /* made; sorted into place or, among nested states, moved later */
    TL_CHANGE_FROM_ZERO,    /* made, on a variable that was never set */
    TL_CHANGE_NOTHING_TO_POP,
    TL_CHANGE_TOO_DEEP,
    TL_CHANGE_TOO_MANY,
} TlChangeOutcome;

/* `store` must outlast it. Temporary files go to `folder`. */
TlTraceBuilder *tl_trace_builder_new(TlStore *store, const char *folder);
void tl_trace_builder_free(TlTraceBuilder *self);

/* A text, or the notes of one thing, may be up to a little over 1 MiB long. */
TlText tl_trace_builder_add_text(TlTraceBuilder *self, const char *bytes, gsize length);
guint32 tl_trace_builder_add_field(TlTraceBuilder *self, const char *name, TlFieldType type,
                                   TlFieldRole role);
void tl_trace_builder_add_note(TlTraceBuilder *self, guint32 field, const char *bytes,
                               gsize length);
/* The notes that were added since the last call. */
TlNotes tl_trace_builder_end_notes(TlTraceBuilder *self);
/* Whether texts and notes have outgrown their 16 GiB, after which they are lost. */
gboolean tl_trace_builder_is_full(const TlTraceBuilder *self);

/* These return an id. The pointers hold until the next one of the kind is added. */
guint32 tl_trace_builder_add_type(TlTraceBuilder *self, const TlTraceType *type);
guint32 tl_trace_builder_add_value(TlTraceBuilder *self, const TlTraceValue *value);
guint32 tl_trace_builder_add_container(TlTraceBuilder *self, TlText name, guint32 type,
                                       double start);
const TlTraceType *tl_trace_builder_get_type(const TlTraceBuilder *self, guint32 id);
TlTraceValue *tl_trace_builder_get_value(const TlTraceBuilder *self, guint32 id);
/* Its end is infinite while it lasts. */
TlContainer *tl_trace_builder_get_container(const TlTraceBuilder *self, guint32 id);

/* Each container needs this once before the end. FALSE if they are then nested too deep. */
gboolean tl_trace_builder_set_parent(TlTraceBuilder *self, guint32 id, guint32 parent);

/* With its descendants. FALSE if one of them has something later, until which it then lasts. */
gboolean tl_trace_builder_end_container(TlTraceBuilder *self, guint32 id, double time,
                                        TlNotes notes);

/* The number is the builder's own: the finished trace orders its tracks anew. */
guint32 tl_trace_builder_find_track(TlTraceBuilder *self, guint32 container, guint32 type);
TlChangeOutcome tl_trace_builder_change(TlTraceBuilder *self, guint32 track,
                                        const TlChange *change);
/* A hint that these tracks will change, which may be wrong: one in a while, and then one soon. */
void tl_trace_builder_expect(const TlTraceBuilder *self, guint32 later, guint32 soon);
void tl_trace_builder_add_link(TlTraceBuilder *self, const TlLink *link);

/* Makes the trace last until `time` at least. */
void tl_trace_builder_reach(TlTraceBuilder *self, double time);

/* Later times count from `origin`. Only containers may have come before. */
void tl_trace_builder_set_origin(TlTraceBuilder *self, double origin);
void tl_trace_builder_set_unit(TlTraceBuilder *self, const char *unit);

/* Puts everything in the store, and gives the place for tl_trace_new(). It takes the meter from
 * where it stands to the end. The builder can only be freed afterwards. */
gboolean tl_trace_builder_finish(TlTraceBuilder *self, TlMeter *meter, TlStorePlace *facts,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTraceBuilder, tl_trace_builder_free)
