/* What a folder and its twin on a host held when they last agreed, and what the folder holds now.
 */
#pragma once

#include "tl-transfer.h"

typedef struct {
    TlWireKind kind;
    guint64 stamp; /* of the entry here */
    gint64 size;   /* of the one there */
    gint64 time;
    gboolean is_product; /* it was made there */
} TlLedgerRecord;

typedef struct {
    char *token;         /* names a folder in the twin, by which the twin is known */
    GHashTable *records; /* by relative path */
} TlLedger;

/* It is a cache: one that cannot be read is empty, with a new token. */
TlLedger *tl_ledger_load(const char *path);
gboolean tl_ledger_save(const TlLedger *self, const char *path, GError **error);
void tl_ledger_free(TlLedger *self);

void tl_ledger_record(TlLedger *self, const TlEntry *there, guint64 stamp, gboolean is_product);

typedef struct {
    char *path; /* relative */
    TlWireKind kind;
    guint mode;
    gint64 time; /* nanoseconds since 1970 */
    guint64 stamp;
} TlLocalEntry;

/* FALSE if there is nothing at the path. It does not set `entry->path`. */
gboolean tl_local_entry_read(TlLocalEntry *entry, const char *folder, const char *path);

typedef struct {
    GPtrArray *list; /* of TlLocalEntry, each folder before what it holds */
    GHashTable *by_path;
} TlLocalEntries;

/* Links are not followed. */
TlLocalEntries *tl_local_entries_scan(const char *folder, const char *left_out);
void tl_local_entries_free(TlLocalEntries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlLocalEntries, tl_local_entries_free)
