/* Turns the addresses of one executable or library into a run's functions and lines. */
#pragma once

#include "tl-path-map.h"
#include "tl-run.h"

typedef struct {
    TlFunctionId function;
    TlLineId line;
} TlSourceFrame;

typedef enum {
    TL_CODE_NAMED,
    TL_CODE_UNNAMED, /* known only by its address */
    TL_CODE_PLT,     /* the linker's stubs, with no frames */
    TL_CODE_ENTRY,   /* where the kernel starts a program */
} TlCodeKind;

/* What is at an address: a function, then those inlined there, each with the line it is on. */
typedef struct {
    TlCodeKind kind;
    guint n_frames;
    TlSourceFrame frames[];
} TlPlace;

/* For a run of another machine: gives the path here of the file that it had there. */
typedef struct {
    char *(*dup_file)(const char *path, GBytes *build_id, gpointer user_data); /* may be NULL */
    gpointer user_data;
} TlBinaryFinder;

typedef struct TlBinary TlBinary;

/* The file is opened at the first address. What is wrong with it becomes a problem of the run.
 * `run` and `paths`, which may be NULL, must outlive the binary. */
TlBinary *tl_binary_new(TlRun *run, const TlPathMap *paths, TlBinaryFinder finder, const char *path,
                        GBytes *build_id);
void tl_binary_free(TlBinary *self);

const TlPlace *tl_binary_resolve(TlBinary *self, guint64 address);

/* Adds the compilers and flags of the units that addresses fell in, to a set of strings. */
void tl_binary_collect_producers(const TlBinary *self, GHashTable *producers);

/* Whether a library or header came with the system. */
gboolean tl_path_is_system(const char *path);
