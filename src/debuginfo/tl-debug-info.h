/* The binaries of one run, each opened once however many processes loaded it. */
#pragma once

#include "tl-binary.h"

typedef struct TlDebugInfo TlDebugInfo;

/* `run` and `paths`, which may be NULL, must outlive it. */
TlDebugInfo *tl_debug_info_new(TlRun *run, const TlPathMap *paths, TlBinaryFinder finder);
void tl_debug_info_free(TlDebugInfo *self);

TlBinary *tl_debug_info_get_binary(TlDebugInfo *self, const char *path, const guint8 *build_id,
                                   gsize build_id_size);

/* The compilers and flags of the code seen so far, one a line; NULL if none is known. */
char *tl_debug_info_dup_producers(const TlDebugInfo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDebugInfo, tl_debug_info_free)
