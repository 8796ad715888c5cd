/* Maps three numbers to an id, with no allocation for each entry. */
#pragma once

#include <glib.h>

#define TL_NO_ID G_MAXUINT32

typedef struct TlIdTable TlIdTable;

TlIdTable *tl_id_table_new(void);
/* With room for `count` entries from the start. */
TlIdTable *tl_id_table_new_sized(gsize count);
void tl_id_table_free(TlIdTable *self);

/* The id stored under the key, or TL_NO_ID. */
guint32 tl_id_table_lookup(const TlIdTable *self, guint32 a, guint32 b, guint32 c);

/* The id stored under the key; a new key gets `fresh_id`. */
guint32 tl_id_table_intern(TlIdTable *self, guint32 a, guint32 b, guint32 c, guint32 fresh_id);

/* Zeros, to be freed with g_free(). A large table gets huge pages: its faults and TLB misses would
 * otherwise cost more than the work on it. */
gpointer tl_table_memory_new(gsize count, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlIdTable, tl_id_table_free)
