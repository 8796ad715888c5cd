/* One file of the recorder, checked and indexed. */
#pragma once

#include "tl-raw.h"

#include <glib.h>

typedef struct {
    const TlRawThread *record;
    GPtrArray *nodes;   /* TlRawNode by id; empty if no call was instrumented */
    GPtrArray *samples; /* TlRawSample */
    TlRawMoment end;
} TlRawThreadData;

typedef struct {
    GBytes *bytes;
    const TlRawHeader *header;
    char *host;
    char *program;
    GPtrArray *threads; /* TlRawThreadData by id */
    GPtrArray *modules; /* TlRawModule */
    TlRawMoment end;
    double seconds_a_tick;
    gboolean is_damaged; /* some records were skipped */
} TlRawProcess;

/* Fails only if the header is not the recorder's. */
TlRawProcess *tl_raw_process_new(GBytes *bytes, GError **error);
void tl_raw_process_free(TlRawProcess *self);

/* The stack of a node's call, which has `node->depth` addresses. */
const guint64 *tl_raw_node_get_stack(const TlRawNode *node);

/* The time on a node's clock. */
double tl_raw_process_node_seconds(const TlRawProcess *self, const TlRawThreadData *thread,
                                   const TlRawNode *node);

/* One of the process's times as nanoseconds since the Unix epoch, to compare across hosts. */
guint64 tl_raw_process_since_epoch(const TlRawProcess *self, guint64 time);

static inline double tl_raw_seconds(guint64 nanoseconds) {
    return (double)nanoseconds * 1e-9;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlRawProcess, tl_raw_process_free)
