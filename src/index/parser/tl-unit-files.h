/* The files of one parsed unit, and the facts that it gathers for them. */
#pragma once

#include "tl-clang.h"
#include "tl-file-facts.h"

/* What lasts from unit to unit. */
typedef struct {
    const char *project;
    GHashTable *sent;  /* the variants of files, and the libraries' symbols, that need no facts */
    GHashTable *paths; /* from the parser's name for a file to the index's */
} TlSession;

/* Whether `id` was still to be sent. It no longer is. */
gboolean tl_session_claim(TlSession *self, TlSymbolId id);

typedef struct {
    CXFile file;
    const char *path;
    TlSymbolId id;
    gboolean is_library;
    gboolean is_source; /* and no header */
    TlFileFacts *facts; /* NULL if none are wanted */
    const char *text;   /* only of a user's file with facts */
    gsize length;
    GArray *pragmas; /* see tl-pragmas.h; NULL until they are needed */
} TlUnitFile;

/* A place in a file. Within a macro's body, that of the macro's use. */
typedef struct {
    TlUnitFile *file; /* NULL for what the compiler defines */
    unsigned line;
    unsigned column;
    unsigned offset;
} TlPoint;

typedef struct TlUnitFiles TlUnitFiles;

TlUnitFiles *tl_unit_files_new(TlSession *session, CXTranslationUnit unit, const char *main_path,
                               gboolean wants_headers);
void tl_unit_files_free(TlUnitFiles *self);

/* Notes a header that came precompiled, before any file is asked for. */
void tl_unit_files_add_loaded(TlUnitFiles *self, const char *name);

TlUnitFile *tl_unit_files_get(TlUnitFiles *self, CXFile file);
TlPoint tl_unit_files_locate(TlUnitFiles *self, CXSourceLocation location);

/* Adds the paths of the user's files that the unit reads, and all facts. */
void tl_unit_files_pack(TlUnitFiles *self, GVariantBuilder *outcome);

/* Whether facts are wanted of what is written there. */
static inline gboolean tl_point_is_wanted(TlPoint point) {
    return point.file != NULL && point.file->text != NULL;
}

/* The length of `name` if it stands at a wanted point, and otherwise 0. */
guint tl_point_measure(TlPoint point, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlUnitFiles, tl_unit_files_free)
