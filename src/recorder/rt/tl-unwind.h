/* Walks native stacks, with or without frame pointers. Safe in signal handlers. */
#pragma once

#include "tl-cfi.h"

#include <signal.h>
#include <ucontext.h>

enum {
    TL_MOST_FRAMES = 1024,
    TL_CACHED_RULES = 256
};

typedef struct {
    uintptr_t low, high;
} TlStackRange;

typedef struct {
    uintptr_t pc; /* inside the current instruction */
    uintptr_t sp;
    uintptr_t fp;
    uintptr_t link; /* AArch64's return register, or 0 */
    bool knows_fp;
} TlRegisters;

typedef struct {
    uintptr_t pc;
    uintptr_t function;
    uint32_t epoch;
    TlFrameRule rule;
} TlCachedRule;

/* Working memory for one thread. Zeroed, it is ready. */
typedef struct {
    uint32_t depth;
    uint64_t stack[TL_MOST_FRAMES];
    TlCachedRule cache[TL_CACHED_RULES];
} TlUnwinder;

static inline bool tl_stack_holds(TlStackRange stack, uintptr_t address) {
    return address >= stack.low && address < stack.high;
}

/* AArch64 may sign return addresses in their upper bits. */
static inline uintptr_t tl_code_address(uintptr_t word) {
#if defined(__aarch64__)
    return word & ((UINT64_C(1) << 48) - 1);
#else
    return word;
#endif
}

TlRegisters tl_registers_from_context(const mcontext_t *context);

/* Fills `self->stack`, up to and including the frame that holds the address `last_slot`. */
void tl_unwind(TlUnwinder *self, TlRegisters registers, TlStackRange stack, uintptr_t last_slot);
