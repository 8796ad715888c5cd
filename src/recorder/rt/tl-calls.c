#include "tl-calls.h"

#include "tl-jump.h"
#include "tl-nodes.h"
#include "tl-output.h"

#define CHECK_OFFSET(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)
CHECK_OFFSET(TlCalls, top, TL_CALLS_TOP);
CHECK_OFFSET(TlCalls, limit, TL_CALLS_LIMIT);
CHECK_OFFSET(TlCalls, buckets, TL_CALLS_BUCKETS);
CHECK_OFFSET(TlCalls, bucket_mask, TL_CALLS_BUCKET_MASK);
CHECK_OFFSET(TlCalls, jump_site, TL_CALLS_JUMP_SITE);
CHECK_OFFSET(TlCalls, jump_target, TL_CALLS_JUMP_TARGET);
CHECK_OFFSET(TlFrame, node, TL_FRAME_NODE);
CHECK_OFFSET(TlFrame, slot, TL_FRAME_SLOT);
CHECK_OFFSET(TlFrame, account, TL_FRAME_ACCOUNT);
CHECK_OFFSET(TlFrame, return_address, TL_FRAME_RETURN_ADDRESS);
CHECK_OFFSET(TlFrame, anchor, TL_FRAME_ANCHOR);
CHECK_OFFSET(TlNode, raw.calls, TL_NODE_CALLS);
CHECK_OFFSET(TlNode, raw.ticks, TL_NODE_TICKS);
CHECK_OFFSET(TlNode, raw.is_timed, TL_NODE_IS_TIMED);
CHECK_OFFSET(TlNode, next, TL_NODE_NEXT);
CHECK_OFFSET(TlNode, key_anchor, TL_NODE_KEY_ANCHOR);
CHECK_OFFSET(TlNode, key_site, TL_NODE_KEY_SITE);
CHECK_OFFSET(TlNode, key_function, TL_NODE_KEY_FUNCTION);
CHECK_OFFSET(TlNode, gap, TL_NODE_GAP);
CHECK_OFFSET(TlNode, anchor, TL_NODE_ANCHOR);
_Static_assert(sizeof(TlFrame) == TL_FRAME_SIZE, "frame");

enum {
    /* Timing costs about 25 ns, which is over 1% of a call shorter than this. */
    SHORTEST_TIMED_NS = 2000,
};

__thread TlCalls tl_calls __attribute__((tls_model("initial-exec")));

TL_EXPORT intptr_t TL_CALLS_SYMBOL;

void tl_calls_start(void) {
#if defined(__x86_64__)
    uintptr_t thread_pointer;
    __asm__("mov %%fs:0, %0" : "=r"(thread_pointer));
    TL_CALLS_SYMBOL = (intptr_t)((uintptr_t)&tl_calls - thread_pointer);
#endif
}

#define SIGNAL_FENCE() __atomic_signal_fence(__ATOMIC_SEQ_CST)

/* One instruction, so that a signal handler's update cannot be lost. */
static inline void add(uint64_t *place, uint64_t amount) {
#if defined(__x86_64__)
    __asm__ volatile("addq %1, %0" : "+m"(*place) : "r"(amount));
#else
    __atomic_fetch_add(place, amount, __ATOMIC_RELAXED);
#endif
}

static inline void switch_account(TlNode *from, TlNode *to) {
    if (from == to)
        return;
    const uint64_t now = tl_ticks();
    add((uint64_t *)&from->raw.ticks, now);
    add((uint64_t *)&to->raw.ticks, -now);
}

static inline void pop_to(TlFrame *frame) {
    TlNode *running = tl_calls.top->account;

    if (frame == tl_calls.top)
        return;
    SIGNAL_FENCE();
    tl_calls.top = frame;
    SIGNAL_FENCE();
    switch_account(running, frame->account);
}

/* longjmp and exceptions skip the exit hooks, so frames are judged by the real stack. */
static inline bool is_alive(const TlFrame *frame, TlStackRange stack, uintptr_t sp) {
    const bool is_on_stack = tl_stack_holds(stack, frame->slot);

    /* A handler or coroutine on a stack of its own runs on top of the thread's frames. */
    if (is_on_stack != tl_stack_holds(stack, sp))
        return is_on_stack;
    return frame->slot >= sp &&
           (!is_on_stack || *(const uintptr_t *)frame->slot == frame->return_address);
}

TlFrame *tl_calls_find_live_frame(const TlCalls *calls, uintptr_t sp) {
    TlFrame *frame = TL_LOAD(calls->top);

    while (frame != NULL && frame > calls->root && !is_alive(frame, calls->stack, sp))
        frame--;
    return frame;
}

inline TlCall tl_calls_locate(uintptr_t function, uintptr_t slot) {
    const TlFrame *top = tl_calls.top;

    if (top->slot == slot && function - tl_calls.jump_target < TL_ENTRY_SPAN &&
        top->return_address == *(const uintptr_t *)slot)
        return (TlCall){top->node, tl_calls.jump_site, function, 0, true};

    pop_to(tl_calls_find_live_frame(&tl_calls, slot + 1));
    top = tl_calls.top;
    return (TlCall){top->node, *(const uintptr_t *)slot, function, top->slot - slot, false};
}

inline TlNode **tl_calls_bucket(const TlNode *anchor, uintptr_t site, uintptr_t function) {
    const uintptr_t hash =
        ((site + function) * TL_HASH_FACTOR >> TL_HASH_SHIFT) + (uintptr_t)anchor;
    return tl_calls.buckets + (hash & tl_calls.bucket_mask) / sizeof(TlNode *);
}

inline TlNode *tl_calls_find(const TlCall *call) {
    const TlNode *anchor = call->parent->anchor;

    for (TlNode *node = *tl_calls_bucket(anchor, call->site, call->function); node != NULL;
         node = node->next)
        if (node->key_anchor == anchor && node->key_site == call->site &&
            node->key_function == call->function && (node->gap == call->gap || !node->gap_is_key))
            return node;
    return NULL;
}

static void stop_timing_if_tiny(TlNode *node) {
    const TlRawMoment start = tl_header->start;
    const TlRawMoment latest = tl_header->latest[TL_LOAD(tl_header->latest_index)];
    const uint64_t microseconds = (latest.time - start.time) / 1000 + 1;
    const uint64_t shortest =
        (latest.ticks - start.ticks) / microseconds * SHORTEST_TIMED_NS / 1000;
    const uint64_t spent = (uint64_t)node->raw.ticks + (node->raw.ticks < 0 ? tl_ticks() : 0);

    if (spent / node->raw.calls < shortest && !(tl_header->flags & TL_RAW_TIME_ALL))
        node->raw.is_timed = false;
}

inline void tl_calls_push(const TlCall *call, TlNode *node, uintptr_t slot) {
    if (node->raw.is_timed && node->raw.calls > 0 && (node->raw.calls & TL_JUDGING_MASK) == 0)
        stop_timing_if_tiny(node);
    add(&node->raw.calls, 1);
    tl_calls.jump_target = 0;

    /* The target of a tail call takes over its caller's frame, so a long chain needs no room. */
    TlFrame *below = call->is_tail_call ? tl_calls.top - 1 : tl_calls.top;
    if (below >= tl_calls.limit)
        return;
    if (!call->is_tail_call)
        node->gap = call->gap;

    const TlFrame frame = {node, slot, node->raw.is_timed ? node : below->account,
                           *(const uintptr_t *)slot, node->anchor};
    /* A handler that runs before the frame is on the stack overwrites it. */
    do {
        below[1] = frame;
        SIGNAL_FENCE();
        tl_calls.top = below + 1;
        SIGNAL_FENCE();
    } while (below[1].slot != slot);
    switch_account(below->account, frame.account);
}

bool tl_calls_enter(uintptr_t function, uintptr_t slot) {
    if (tl_calls.top == NULL || tl_calls.is_off)
        return tl_calls.is_off;

    const TlCall call = tl_calls_locate(function, slot);
    TlNode *node = tl_calls_find(&call);
    if (node == NULL && (node = tl_nodes_find_overflow(function)) == NULL)
        return false;
    tl_calls_push(&call, node, slot);
    return true;
}

void tl_calls_exit(uintptr_t slot, const uint8_t *jump, const uintptr_t *registers) {
    if (tl_calls.top == NULL)
        return;

    TlFrame *frame =
        tl_calls.top->slot == slot ? tl_calls.top : tl_calls_find_live_frame(&tl_calls, slot);
    const uintptr_t target = jump != NULL ? tl_jump_target(jump, registers) : 0;

    if (frame->slot != slot || target == 0) {
        pop_to(frame->slot == slot ? frame - 1 : frame);
        return;
    }
    /* The caller of a tail call stays on the path. Its clock stops, for a target that is not
     * instrumented will not say when it returns. */
    pop_to(frame);
    TlNode *running = frame->account;
    frame->account = frame[-1].account;
    SIGNAL_FENCE();
    switch_account(running, frame->account);
    tl_calls.jump_site = (uintptr_t)jump + 1;
    tl_calls.jump_target = target;
}

/* clang's hooks pass their caller's frame record, whose second word is the return address. */
TL_EXPORT void tautline_rt_enter_frame(uintptr_t function, const uintptr_t *record);
TL_EXPORT void tautline_rt_exit_frame(uintptr_t function, const uintptr_t *record);

void tautline_rt_enter_frame(uintptr_t function, const uintptr_t *record) {
    if (!tl_calls_enter(function, (uintptr_t)&record[1]))
        tl_nodes_enter_new(function, (uintptr_t)&record[1], (uintptr_t)record,
                           tl_code_address((uintptr_t)__builtin_return_address(0)));
}

void tautline_rt_exit_frame(uintptr_t function, const uintptr_t *record) {
    tl_calls_exit((uintptr_t)&record[1], NULL, NULL);
}
