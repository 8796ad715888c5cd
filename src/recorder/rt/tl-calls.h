/* A thread's call tree, and the shadow stack that says where in it the thread is.
 *
 * A signal handler can enter a hook while another is half done, so no hook takes a lock or sets a
 * flag: each step leaves a state that is valid. The hooks in assembly handle a known call and a
 * plain return, and leave the rest to the functions below. */
#pragma once

#include "tl-layout.h"
#include "tl-unwind.h"

typedef struct TlNode TlNode;

/* Recursion must not add a node for each level, yet every function on the stack must be on the
 * path. So children are keyed by an anchor: the last call that put a new function on the stack. */
struct TlNode {
    TlRawNode raw;
    TlNode *next; /* in its bucket */
    const TlNode *key_anchor;
    uintptr_t key_site;
    uintptr_t key_function; /* 0 once its library is unloaded */
    /* The distance to the caller's frame. Matching it proves that frame alive, and tells apart
     * paths through code that is not instrumented, where it is part of the key. */
    uintptr_t gap;
    const TlNode *anchor;
    const TlNode *parent;
    TlNode *older; /* in the list of all the thread's nodes */
    bool gap_is_key;
    uint64_t stack[];
};

typedef struct {
    TlNode *node;
    uintptr_t slot;  /* where the return address lies on the real stack */
    TlNode *account; /* the innermost timed node, whose ticks are running */
    uintptr_t return_address;
    const TlNode *anchor; /* the node's */
} TlFrame;

typedef struct TlThread TlThread;

typedef struct {
    TlFrame *top;   /* NULL until the thread's first instrumented call */
    TlFrame *limit; /* the last frame that there is room for */
    TlNode **buckets;
    uintptr_t bucket_mask; /* in bytes */
    TlFrame *root;
    TlStackRange stack;
    /* The latest tail call, until its target is entered. */
    uintptr_t jump_site, jump_target;
    TlThread *thread;
    bool is_off; /* calls are not recorded: before or after the thread's life, or inside us */
} TlCalls;

extern __thread TlCalls tl_calls __attribute__((tls_model("initial-exec")));

/* A call about to be entered. */
typedef struct {
    TlNode *parent;
    uintptr_t site;
    uintptr_t function;
    uintptr_t gap;
    bool is_tail_call;
} TlCall;

/* Lets the hooks find the threads' state. */
void tl_calls_start(void);

/* These two touch no vector register. Entering returns false if the call needs a new node.
 * `jump` is the instruction after the hook and `registers` the general ones by their x86 number,
 * or both are NULL. */
bool tl_calls_enter(uintptr_t function, uintptr_t slot);
void tl_calls_exit(uintptr_t slot, const uint8_t *jump, const uintptr_t *registers);

/* Drops the frames that have ended, and describes the call. */
TlCall tl_calls_locate(uintptr_t function, uintptr_t slot);
TlNode **tl_calls_bucket(const TlNode *anchor, uintptr_t site, uintptr_t function);
TlNode *tl_calls_find(const TlCall *call);
void tl_calls_push(const TlCall *call, TlNode *node, uintptr_t slot);

/* The innermost frame that is alive when the stack pointer is `sp`. It may be another thread's. */
TlFrame *tl_calls_find_live_frame(const TlCalls *calls, uintptr_t sp);
