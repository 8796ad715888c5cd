/* What collecting a trace and finishing it share. */
#pragma once

#include "tl-track-draft.h"

typedef struct {
    guint32 last_child;
    guint32 last_track;
    guint32 height;
} TlContainerDraft;

struct TlTraceBuilder {
    char *folder;
    TlShelf shelf;
    TlTraceFacts facts;
    GArray *types;
    GArray *values;
    GArray *containers;
    GArray *container_drafts;
    GArray *fields;

    GArray *drafts;
    TlIdTable *draft_ids;
    TlStore *spills;
    gsize held; /* changes that were not spilled */
    gsize most_held;

    GString *text; /* the last page */
    GArray *text_pages;
    GString *notes;
    GArray *links; /* the last page */
    GArray *link_pages;
};

/* Of its start and its own changes. */
double tl_trace_builder_find_latest(const TlTraceBuilder *self, guint32 container);

/* Stores the pages of texts and links that are not full. */
void tl_trace_builder_close_pages(TlTraceBuilder *self);
