/* Changes the index's database, and knows what it holds. The caller has the index's lock. */
#pragma once

#include "tl-parsers.h"

typedef struct {
    TlSymbolId id;
    char *path;
    guint64 stamp; /* of its date and size; 0 if it was too fresh for that to hold */
    guint64 hash;  /* of the text that its facts are about */
    guint64 variant;
    guint weight; /* the number of its facts; set it to 0 to have them replaced by any */
    gboolean has_changed;
    gboolean is_stored; /* by this update */
} TlKnownFile;

typedef struct {
    TlSymbolId id;
    guint64 signature; /* 0 if it has to be parsed again */
    gboolean gives_headers;
    gboolean has_problem;
    GArray *reads; /* ids of files */
} TlKnownUnit;

typedef struct TlIndexWriter TlIndexWriter;

TlIndexWriter *tl_index_writer_open(const char *folder, const char *project, GError **error);
/* Drops what was not committed. */
void tl_index_writer_free(TlIndexWriter *self);

/* From pointers to ids, to TlKnownFile (the user's alone) and to TlKnownUnit. */
GHashTable *tl_index_writer_get_files(const TlIndexWriter *self);
GHashTable *tl_index_writer_get_units(const TlIndexWriter *self);

/* None of the following says whether it failed: tl_index_writer_commit() does. */

guint64 tl_index_writer_get_state(TlIndexWriter *self, const char *name);
void tl_index_writer_set_state(TlIndexWriter *self, const char *name, guint64 value);

/* Sets `has_changed` on each file whose text differs, and says whether there is one. */
gboolean tl_index_writer_find_changes(TlIndexWriter *self);

void tl_index_writer_outdate_unit(TlIndexWriter *self, TlKnownUnit *unit);
void tl_index_writer_put_unit(TlIndexWriter *self, const TlKnownUnit *unit);
/* A problem with no message removes the one that `unit` had. */
void tl_index_writer_put_problem(TlIndexWriter *self, TlSymbolId unit,
                                 const TlIndexProblem *problem);
/* Of the variants of one file, the one with the most facts holds: it has the implementation that
 * a macro switches on. */
void tl_index_writer_put_facts(TlIndexWriter *self, TlFileFacts *facts);
/* As the file is now, with no facts but its name. */
void tl_index_writer_put_bare_file(TlIndexWriter *self, const char *path);

/* Removes the units that are not in a set of ids, and all that only those needed. */
void tl_index_writer_keep_only(TlIndexWriter *self, GHashTable *units);

gboolean tl_index_writer_commit(TlIndexWriter *self, GError **error);

/* The hash of a file's text as it is now; 0 if it cannot be read. */
guint64 tl_index_writer_hash_file(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlIndexWriter, tl_index_writer_free)
