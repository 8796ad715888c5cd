#include "tl-unwind.h"

#include "tl-modules.h"

enum {
    WORD = sizeof(uintptr_t),
    MOST_STEPS = 32 * 1024,
    /* Below this depth, a frame that repeats one of the last few is recursion, and is dropped. */
    FOLDING_DEPTH = 128,
    FOLDING_WINDOW = 32,
    LARGEST_SEARCHED_FRAME = 256 * 1024,
};

/* `words` is the start of an mcontext_t. */
static TlRegisters read_context(const uintptr_t *words) {
#if defined(__x86_64__)
    return (TlRegisters){words[REG_RIP], words[REG_RSP], words[REG_RBP], 0, true};
#else
#define FIELD(name) words[offsetof(mcontext_t, name) / WORD]
    return (TlRegisters){FIELD(pc), FIELD(sp), FIELD(regs[29]), FIELD(regs[30]), true};
#endif
}

TlRegisters tl_registers_from_context(const mcontext_t *context) {
    return read_context((const uintptr_t *)context);
}

static bool read_word(TlStackRange stack, uintptr_t address, uintptr_t *word) {
    if (address % WORD != 0)
        return false;
    /* Coroutines and signal handlers have stacks of unknown extent. */
    if (!tl_stack_holds(stack, address))
        return tl_peek(address, word, WORD);
    *word = *(const uintptr_t *)address;
    return true;
}

static const TlCachedRule *find_rule(TlUnwinder *self, uintptr_t pc) {
    static const TlFrameRule frame_record = {
        TL_CFA_FP, 2 * WORD, {TL_KEPT_AT_CFA, -2 * WORD}, {TL_KEPT_AT_CFA, -WORD}};
    TlCachedRule *entry = &self->cache[(pc ^ (pc >> 8)) % TL_CACHED_RULES];
    const uint32_t epoch = tl_modules_epoch();

    if (entry->pc == pc && entry->epoch == epoch)
        return entry;

    const TlModule *module = tl_modules_discover(pc);
    entry->pc = module != NULL ? pc : 0;
    entry->epoch = epoch;
    /* Code without tables, such as a JIT compiler's, mostly keeps a frame pointer. */
    if (module == NULL || module->frame_index == NULL ||
        !tl_cfi_find(module->frame_index, pc, &entry->rule, &entry->function)) {
        entry->rule = frame_record;
        entry->function = 0;
    }
    return entry;
}

typedef enum {
    CALLS_OTHER,
    MAY_CALL,
    CALLS
} CallMatch;

/* Whether the instruction before `return_address` calls `function`. */
static CallMatch match_call(uintptr_t return_address, uintptr_t function) {
    uint8_t code[8];
    if (tl_modules_lookup(return_address) == NULL ||
        !tl_peek(return_address - sizeof code, code, sizeof code))
        return CALLS_OTHER;

    const uint32_t last = code[4] | code[5] << 8 | code[6] << 16 | (uint32_t)code[7] << 24;
#if defined(__x86_64__)
    enum {
        CALL = 0xe8,
        INDIRECT = 0xff,
        CALL_FORM = 0x10,
        FORM_MASK = 0x38
    };
    if (code[3] == CALL) {
        const uintptr_t target = return_address + (uintptr_t)(int32_t)last;
        if (target == function)
            return CALLS;
        /* It may go through the PLT, or to a function that jumps here. */
        return tl_modules_lookup(target) != NULL ? MAY_CALL : CALLS_OTHER;
    }
    for (size_t i = 1; i + 1 < sizeof code; i++)
        if (code[i] == INDIRECT && (code[i + 1] & FORM_MASK) == CALL_FORM)
            return MAY_CALL;
    return CALLS_OTHER;
#else
    enum {
        BL = 0x25,
        BLR = 0x358fc0
    };
    if (last >> 26 == BL)
        return return_address - 4 + (uintptr_t)((int32_t)(last << 6) >> 4) == function ? CALLS
                                                                                       : MAY_CALL;
    return last >> 10 == BLR ? MAY_CALL : CALLS_OTHER;
#endif
}

/* Of a blocked thread the kernel tells only sp and pc. Where a frame needs fp and no callee saved
 * it, look for the frame record: a return address that follows a call of this function. */
static bool guess_fp(TlRegisters *registers, TlStackRange stack, uintptr_t function) {
    const uintptr_t first = (registers->sp + WORD) / (2UL * WORD) * (2UL * WORD);
    uintptr_t likely = 0;

    for (uintptr_t fp = first;
         fp - first < LARGEST_SEARCHED_FRAME && tl_stack_holds(stack, fp) && fp + WORD < stack.high;
         fp += 2UL * WORD) {
        const uintptr_t word = tl_code_address(*(const uintptr_t *)(fp + WORD));
        const CallMatch match = match_call(word, function);
        if (match == CALLS) {
            likely = fp;
            break;
        }
        if (match == MAY_CALL && likely == 0)
            likely = fp;
    }
    registers->fp = likely;
    registers->knows_fp = likely != 0;
    return registers->knows_fp;
}

static bool step_over_signal(TlRegisters *registers) {
#if defined(__x86_64__)
    const uintptr_t context = registers->sp;
#else
    const uintptr_t context = registers->sp + sizeof(siginfo_t);
#endif
    /* A whole context is too large for a handler's stack, and only its start is needed. */
    uintptr_t start[40];
    if (!tl_peek(context + offsetof(ucontext_t, uc_mcontext), start, sizeof start))
        return false;
    *registers = read_context(start);
    return true;
}

static bool find_cfa(const TlFrameRule *rule, const TlRegisters *registers, TlStackRange stack,
                     uintptr_t *cfa) {
    enum {
        PLT_ENTRY_SIZE = 16,
        PLT_AFTER_PUSH = 11
    };

    switch (rule->cfa) {
    case TL_CFA_SP:
        *cfa = registers->sp + (uintptr_t)rule->cfa_offset;
        return true;
    case TL_CFA_FP:
        *cfa = registers->fp + (uintptr_t)rule->cfa_offset;
        return true;
    case TL_CFA_SAVED_FP:
        return read_word(stack, registers->fp + (uintptr_t)rule->cfa_offset, cfa);
    case TL_CFA_PLT:
        *cfa = registers->sp + (registers->pc % PLT_ENTRY_SIZE >= PLT_AFTER_PUSH ? 2 : 1) * WORD;
        return true;
    default:
        return false;
    }
}

static bool read_kept(TlKept kept, const TlRegisters *registers, uintptr_t cfa, TlStackRange stack,
                      uintptr_t *value) {
    const uintptr_t base = kept.kind == TL_KEPT_AT_CFA ? cfa : registers->fp;
    return kept.kind != TL_KEPT_NOWHERE && read_word(stack, base + (uintptr_t)kept.offset, value);
}

static bool step(TlUnwinder *self, TlRegisters *registers, TlStackRange stack) {
    const TlCachedRule *found = find_rule(self, registers->pc);
    const TlFrameRule *rule = &found->rule;
    uintptr_t cfa = 0;
    uintptr_t return_address = registers->link;

    if (rule->cfa == TL_CFA_SIGNAL)
        return step_over_signal(registers);
    if ((rule->cfa == TL_CFA_FP || rule->cfa == TL_CFA_SAVED_FP) && !registers->knows_fp &&
        !guess_fp(registers, stack, found->function))
        return false;
    if (!find_cfa(rule, registers, stack, &cfa) || cfa < registers->sp)
        return false;
    if (rule->return_address.kind != TL_KEPT_IN_REGISTER &&
        !read_kept(rule->return_address, registers, cfa, stack, &return_address))
        return false;
    if (rule->fp.kind != TL_KEPT_IN_REGISTER)
        registers->knows_fp = read_kept(rule->fp, registers, cfa, stack, &registers->fp);

    registers->pc = tl_code_address(return_address) - 1;
    registers->sp = cfa;
    registers->link = 0;
    /* After a guess, only an address in known code is believable. */
    return return_address != 0 &&
           (found->function != 0 || tl_modules_lookup(registers->pc) != NULL);
}

static void keep_frame(TlUnwinder *self, uintptr_t pc) {
    for (uint32_t back = 1; self->depth > FOLDING_DEPTH && back <= FOLDING_WINDOW; back++) {
        if (self->stack[self->depth - back] == pc) {
            /* Leave the frames between in place once, so that every function stays on the path. */
            if (back == 1 || self->stack[self->depth - 2 * back] == pc) {
                self->depth -= back - 1;
                return;
            }
            break;
        }
    }
    if (self->depth < TL_MOST_FRAMES)
        self->stack[self->depth++] = pc;
}

void tl_unwind(TlUnwinder *self, TlRegisters registers, TlStackRange stack, uintptr_t last_slot) {
    self->depth = 0;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const uintptr_t sp = registers.sp;

        keep_frame(self, registers.pc);
        if (!step(self, &registers, stack))
            return;
        if (sp <= last_slot && last_slot < registers.sp &&
            tl_stack_holds(stack, sp) == tl_stack_holds(stack, registers.sp))
            return;
    }
}
