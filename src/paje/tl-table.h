/* A hash table from byte strings to records. All zeros is an empty table. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Its record follows it in memory. */
typedef struct TlpEntry TlpEntry;
struct TlpEntry {
    TlpEntry *next;
    uint32_t hash;
    uint32_t length;
    const char *key; /* with a NUL after it */
};

typedef struct {
    TlpEntry **buckets;
    size_t n_buckets;
    size_t count;
} TlpTable;

#define TLP_RECORD(Type, entry) ((Type *)((entry) + 1))

TlpEntry *tlp_table_find(const TlpTable *table, const char *key, size_t length);
/* The key must be new. The record is not initialised, and never moves. NULL without memory. */
TlpEntry *tlp_table_add(TlpTable *table, const char *key, size_t length, size_t record_size);
void tlp_table_remove(TlpTable *table, TlpEntry *entry);
const TlpEntry *tlp_table_any(const TlpTable *table);
void tlp_table_clear(TlpTable *table);
