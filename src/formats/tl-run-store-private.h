#pragma once

#include "tl-database.h"
#include "tl-run-store.h"

#define TL_RUN_STORE_FILE "run.db"
#define TL_RUN_STORE_VERSION 1

/* Arrays are stored as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
G_STATIC_ASSERT(sizeof(TlNode) == 20 && sizeof(TlCell) == 8);
