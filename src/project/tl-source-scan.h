/* What a source needs and provides, read from its text with no preprocessor. */
#pragma once

#include <glib.h>

typedef enum {
    TL_MAIN_NONE,
    TL_MAIN_CONDITIONAL, /* under an #if, as a file's own test often is */
    TL_MAIN_CERTAIN,
} TlMain;

/* The lists hold strings. Modules are in lower case, and a submodule is ANCESTOR@NAME. */
typedef struct {
    GPtrArray *includes;
    GPtrArray *system_includes; /* in <> */
    GPtrArray *used_modules;
    GPtrArray *defined_modules;
    TlMain main;
    gboolean uses_mpi;
    gboolean uses_openmp;
} TlSourceScan;

/* Empty for a file that cannot be read. */
TlSourceScan *tl_source_scan_new(const char *path);
void tl_source_scan_free(TlSourceScan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSourceScan, tl_source_scan_free)
