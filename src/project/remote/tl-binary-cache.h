/* The programs and libraries of other machines, kept by build id in the user's cache folder. */
#pragma once

#include "tl-binary.h"
#include "tl-session.h"

typedef struct {
    TlSession *session;
    const char *folder; /* for files without a build id, which hold for one run only */
    GCancellable *cancellable;
    GError *error; /* the first failure; names are then missing, so the run is not to be kept */
} TlBinaryCache;

/* Fetches each file when the run first needs it, unless it is here already. */
TlBinaryFinder tl_binary_cache_get_finder(TlBinaryCache *self);

/* Deletes the least recently used files, down to the limit. */
void tl_binary_cache_trim(void);
