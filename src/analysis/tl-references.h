/* Where a symbol is named, with the text of each line. It reads files: make it on a worker. */
#pragma once

#include "tl-index.h"

#include <gio/gio.h>

typedef struct {
    TlOccurrence place;
    const TlSymbol *through; /* the base's method that a virtual call names; otherwise NULL */
    const char *text;        /* UTF-8: the line without its indentation, or a part of a long one */
    guint mark_start; /* of the name, in bytes of `text`; both are equal if none is written */
    guint mark_end;
} TlReference;

typedef struct {
    const char *path;
    const TlReference *references;
    guint count;
    gboolean has_changed; /* since it was indexed, so its lines may not be the right ones */
} TlReferenceFile;

typedef struct {
    TlIndex *index;
    const char *name; /* also of a local variable; "" if nothing is known */
    GArray *all;      /* of TlReference */
    GArray *files;    /* of TlReferenceFile: those that define it first, libraries last */
    guint counts[TL_OCCURS_AS_USE + 1];
    GStringChunk *texts;
} TlReferences;

/* A virtual method's include the calls of the methods that it overrides, which may reach it. */
TlReferences *tl_references_new(TlIndex *index, TlSymbolId id, GCancellable *cancellable);
void tl_references_free(TlReferences *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlReferences, tl_references_free)
