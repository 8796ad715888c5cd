#include "tl-nodes.h"

#include "tl-modules.h"
#include "tl-thread.h"

#include <sys/mman.h>

enum {
    FIRST_BUCKETS = 512,
    BUCKETS_A_NODE = 16, /* a collision costs a mispredicted branch at every call */
    MANY_BUCKETS = 128 * 1024,
    MOST_BUCKETS = 1024 * 1024,
    MOST_FRAMES = 1024 * 1024,
    SMALLEST_NATIVE_FRAME = 16,
    OVERFLOW_SITE = 0,
};

/* Gaps are multiples of the word size, so the hooks in assembly never match this one. */
#define NO_GAP ((uintptr_t)1)

static uint32_t n_nodes_in_process;

static void link_node(TlNode *node) {
    TlNode **bucket = tl_calls_bucket(node->key_anchor, node->key_site, node->key_function);
    node->next = *bucket;
    *bucket = node;
}

static size_t count_buckets(void) {
    return tl_calls.bucket_mask / sizeof(TlNode *) + 1;
}

/* In place: a hook that a signal handler interrupts here merely misses, and looks again. */
static void rehash(TlNode *newest, size_t n_buckets) {
    TL_SYSCALL(SYS_madvise, tl_calls.buckets, MOST_BUCKETS * sizeof(TlNode *), MADV_DONTNEED);
    /* Each bucket in use would otherwise be on a page of its own, and cost a miss in the TLB. */
    if (n_buckets == MANY_BUCKETS)
        TL_SYSCALL(SYS_madvise, tl_calls.buckets, MOST_BUCKETS * sizeof(TlNode *), MADV_HUGEPAGE);
    tl_calls.bucket_mask = (n_buckets - 1) * sizeof(TlNode *);
    for (TlNode *node = newest; node != NULL; node = node->older)
        link_node(node);
}

static bool is_on_path(const TlNode *node, uintptr_t function) {
    while (node != NULL && node->key_function != function)
        node = node->parent;
    return node != NULL;
}

static TlNode *add_node(TlThread *thread, const TlCall *call, const uint64_t *stack,
                        uint32_t depth) {
    const size_t size = sizeof(TlNode) + depth * sizeof *stack;
    TlNode *node = tl_writer_reserve(&thread->writer, size);
    if (node == NULL)
        return NULL;

    const TlNode *parent = call->parent;
    node->raw.is_timed = true;
    node->raw.thread = thread->record->id;
    node->raw.id = thread->n_nodes++;
    node->raw.parent = parent != NULL ? parent->raw.id : 0;
    node->raw.epoch = tl_modules_epoch();
    node->raw.depth = depth;
    node->raw.function = call->function;
    node->key_anchor = parent != NULL ? parent->anchor : NULL;
    node->key_site = call->site;
    node->key_function = call->function;
    node->gap = NO_GAP;
    node->anchor = is_on_path(node->key_anchor, call->function) ? node->key_anchor : node;
    node->parent = parent;
    node->older = thread->newest_node;
    for (uint32_t i = 0; i < depth; i++)
        node->stack[i] = stack[i];
    tl_writer_commit(&thread->writer, TL_RAW_NODE, size);

    TL_STORE(thread->newest_node, node);
    __atomic_fetch_add(&n_nodes_in_process, 1, __ATOMIC_RELAXED);
    link_node(node);
    if (thread->n_nodes * (size_t)BUCKETS_A_NODE > count_buckets() &&
        count_buckets() < MOST_BUCKETS)
        rehash(node, 2 * count_buckets());
    return node;
}

static TlNode *add_root(TlThread *thread) {
    TlNode *root = add_node(thread, &(TlCall){0}, NULL, 0);
    if (root != NULL)
        root->raw.ticks = -(int64_t)thread->record->start.ticks;
    return root;
}

static bool start_tree(TlThread *thread) {
    const size_t deepest = (tl_calls.stack.high - tl_calls.stack.low) / SMALLEST_NATIVE_FRAME;
    const size_t n_frames = deepest > 0 && deepest < MOST_FRAMES ? deepest : MOST_FRAMES;

    thread->tree_memory_size = MOST_BUCKETS * sizeof(TlNode *) + n_frames * sizeof(TlFrame);
    thread->tree_memory = tl_map_memory(thread->tree_memory_size);
    if (thread->tree_memory == NULL)
        return false;
    tl_calls.buckets = thread->tree_memory;
    tl_calls.bucket_mask = (FIRST_BUCKETS - 1) * sizeof(TlNode *);

    TlNode *root = add_root(thread);
    if (root == NULL)
        return false;
    tl_calls.root = (TlFrame *)(tl_calls.buckets + MOST_BUCKETS);
    *tl_calls.root = (TlFrame){root, UINTPTR_MAX - (sizeof(uintptr_t) - 1), root, 0, root};
    TL_STORE(tl_calls.top, tl_calls.root);
    tl_calls.limit = tl_calls.root + n_frames - 1;
    return true;
}

static TlCall overflow_call(uintptr_t function) {
    return (TlCall){.parent = tl_calls.root->node, .site = OVERFLOW_SITE, .function = function};
}

static bool is_full(void) {
    return __atomic_load_n(&n_nodes_in_process, __ATOMIC_RELAXED) >= TL_RAW_MOST_NODES;
}

TlNode *tl_nodes_find_overflow(uintptr_t function) {
    const TlCall call = overflow_call(function);
    return is_full() ? tl_calls_find(&call) : NULL;
}

static TlNode *add_callee(TlThread *thread, const TlCall *call, TlRegisters registers) {
    const uint64_t site = tl_code_address(call->site) - 1;

    tl_modules_discover(call->function);
    if (is_full()) {
        const TlCall overflow = overflow_call(call->function);
        tl_output_set_flag(TL_RAW_PATHS_LOST);
        return add_node(thread, &overflow, NULL, 0);
    }
    if (call->is_tail_call)
        return add_node(thread, call, &site, 1);

    /* Code that is not instrumented may lie between the two, as qsort does above a comparison. */
    TlUnwinder *unwinder = &thread->unwinder;
    tl_unwind(unwinder, registers, tl_calls.stack, tl_calls.top->slot);
    if (unwinder->depth < 2 || unwinder->stack[1] != site)
        return add_node(thread, call, &site, 1);

    TlNode *node = add_node(thread, call, unwinder->stack + 1, unwinder->depth - 1);
    if (node != NULL)
        node->gap_is_key = node->raw.depth > 1 && tl_stack_holds(tl_calls.stack, registers.sp);
    return node;
}

void tl_nodes_enter_new(uintptr_t function, uintptr_t slot, uintptr_t fp, uintptr_t pc) {
    const TlRegisters registers = {.pc = pc, .sp = slot, .fp = fp, .knows_fp = true};
    TlThread *thread = tl_calls.thread != NULL ? tl_calls.thread : tl_thread_adopt();
    const TlSignalMask mask = tl_block_signals();

    if (thread == NULL || (tl_calls.top == NULL && !start_tree(thread))) {
        tl_calls.is_off = true;
    } else {
        const TlCall call = tl_calls_locate(function, slot);
        TlNode *node = tl_calls_find(&call);
        if (node != NULL || (node = add_callee(thread, &call, registers)) != NULL)
            tl_calls_push(&call, node, slot);
    }
    tl_restore_signals(mask);
}

/* The parent's file is still mapped, so its nodes can be read. `copies` is indexed by their ids. */
static TlNode *copy_path(TlThread *thread, const TlNode *old, TlNode **copies) {
    while (copies[old->raw.id] == NULL) {
        const TlNode *first = old;
        while (copies[first->parent->raw.id] == NULL)
            first = first->parent;

        const TlCall call = {copies[first->parent->raw.id], first->key_site, first->raw.function};
        TlNode *copy = add_node(thread, &call, first->stack, first->raw.depth);
        if (copy == NULL)
            return copies[0];
        copy->gap = first->gap;
        copy->gap_is_key = first->gap_is_key;
        copies[first->raw.id] = copy;
    }
    return copies[old->raw.id];
}

void tl_nodes_restart(void) {
    TlThread *thread = tl_calls.thread;

    n_nodes_in_process = 0;
    if (tl_calls.top == NULL)
        return;

    const size_t size = thread->n_nodes * sizeof(TlNode *);
    TlNode **copies = tl_map_memory(size);
    thread->n_nodes = 0;
    thread->newest_node = NULL;
    rehash(NULL, FIRST_BUCKETS);

    if (copies == NULL || (copies[0] = add_root(thread)) == NULL) {
        tl_nodes_release(thread);
    } else {
        for (TlFrame *frame = tl_calls.root; frame <= tl_calls.top; frame++) {
            frame->node = copy_path(thread, frame->node, copies);
            frame->account = frame->node;
            frame->anchor = frame->node->anchor;
        }
        const int64_t running = copies[0]->raw.ticks;
        copies[0]->raw.ticks = 0;
        tl_calls.top->account->raw.ticks = running;
    }
    tl_unmap((void *)copies, size);
}

void tl_nodes_forget(const TlThread *threads, uintptr_t start, uintptr_t end) {
    for (const TlThread *thread = threads; thread != NULL; thread = thread->next)
        for (TlNode *node = TL_LOAD(thread->newest_node); node != NULL; node = node->older)
            if (node->key_function - start < end - start || node->key_site - start < end - start)
                TL_STORE(node->key_function, 0);
}

void tl_nodes_release(TlThread *thread) {
    tl_calls.is_off = true;
    tl_calls.limit = NULL;
    tl_calls.top = NULL;
    tl_unmap(thread->tree_memory, thread->tree_memory_size);
    thread->tree_memory = NULL;
}
