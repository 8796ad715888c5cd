/* Turns the stacks of one process into call paths. */
#pragma once

#include "tl-debug-info.h"
#include "tl-profile-builder.h"
#include "tl-raw-process.h"

typedef struct TlRawStacks TlRawStacks;

typedef struct {
    TlCell cell;      /* its node is the root if the stack says nothing */
    gboolean in_hook; /* the innermost frame is one of the recorder's stubs */
    gboolean in_lock; /* some frame is taking a lock */
} TlRawPath;

TlRawStacks *tl_raw_stacks_new(const TlRawProcess *process, TlRun *run, TlDebugInfo *debug_info,
                               TlProfileBuilder *builder);
void tl_raw_stacks_free(TlRawStacks *self);

/* The function whose code is at `address`, ignoring whatever is inlined there. */
TlFunctionId tl_raw_stacks_find_function(TlRawStacks *self, guint64 address, guint32 epoch);

/* Follows a stack down from `base`, adding the nodes on the way. */
TlRawPath tl_raw_stacks_follow(TlRawStacks *self, TlNodeId base, const guint64 *stack,
                               guint32 depth, guint32 epoch);

/* The line of the user's own code that leads to `cell`, or `cell` if there is none. */
TlCell tl_raw_stacks_leave_system(const TlRawStacks *self, TlCell cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlRawStacks, tl_raw_stacks_free)
