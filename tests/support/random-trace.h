/* A seeded trace, as Paje text and as the plain list of what it holds. */
#pragma once

#include "tl-run.h"

/* A state, event or step. Containers and values are numbered as in their names, "c3" and "v7". */
typedef struct {
    TlKind kind;
    guint container;
    guint depth;
    guint value;
    double start;
    double end;
    double number;
    double self;        /* its time less its children's */
    gint parent;        /* an index into the list, or -1 */
    guint to_container; /* of a link */
} RandomThing;

typedef struct {
    guint n_containers;
    guint n_values;
    guint depth;
    guint n_events;
} RandomShape;

typedef struct {
    GString *text;
    GArray *things;
    double end;
    TlRun *run; /* read from the text */
} RandomTrace;

/* The definitions that the text starts with. */
extern const char random_trace_header[];

void random_trace_init(RandomTrace *self, GRand *random, RandomShape shape);
void random_trace_clear(RandomTrace *self);

/* NULL if the text is refused. */
TlRun *random_trace_read(const char *text, gsize length);

/* The number in a name such as "v7". */
guint random_trace_number_of(const TlTrace *trace, TlText name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RandomTrace, random_trace_clear)
