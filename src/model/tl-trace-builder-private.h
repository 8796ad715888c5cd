/* What collecting a trace and finishing it share. */
#pragma once

#include "tl-track-draft.h"

typedef struct {
    guint32 last_child;
    guint32 height;
    double latest; /* of its own changes */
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
    gsize held; /* bytes of changes that were not spilled */

    GString *text; /* the last page */
    GArray *text_pages;
    GString *notes;
    GArray *links; /* the last page */
    GArray *link_pages;
};

/* Stores the pages of texts and links that are not full. */
void tl_trace_builder_close_pages(TlTraceBuilder *self);
