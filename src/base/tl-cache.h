/* Stores that are kept in the user's cache folder. The least recently used ones go first. */
#pragma once

#include "tl-store.h"

char *tl_cache_dup_folder(void);

/* NULL if there is none, or if it is damaged. */
TlStore *tl_cache_open(const char *key);

/* Fill and seal the new store, then keep it under the same key. */
TlStore *tl_cache_new_store(const char *key);
void tl_cache_keep(const char *key, TlStore *store);

/* Text that changes whenever the file does; "" for a missing file. */
char *tl_cache_dup_stamp(const char *path);

/* Files are dated in coarse ticks, so a second change within one tick keeps the stamp. This waits
 * until the tick of the last change is over. FALSE if that would take long. */
gboolean tl_cache_wait_until_settled(const char *path);
