/* Reads .eh_frame for the little that walking a stack needs: where the caller's stack pointer,
 * frame pointer and return address are. It takes no lock and no memory. */
#pragma once

#include "tl-sys.h"

/* The canonical frame address (CFA) is the caller's stack pointer. */
typedef enum {
    TL_CFA_UNKNOWN,
    TL_CFA_SP,       /* sp + offset */
    TL_CFA_FP,       /* fp + offset */
    TL_CFA_SAVED_FP, /* stored at fp + offset, in a function that realigns its stack */
    TL_CFA_PLT,
    TL_CFA_SIGNAL, /* the kernel's signal frame */
} TlCfaKind;

typedef enum {
    TL_KEPT_IN_REGISTER,
    TL_KEPT_AT_CFA, /* plus the offset */
    TL_KEPT_AT_FP,  /* plus the offset */
    TL_KEPT_NOWHERE,
} TlKeptKind;

typedef struct {
    TlKeptKind kind;
    int32_t offset;
} TlKept;

typedef struct {
    TlCfaKind cfa;
    int32_t cfa_offset;
    TlKept fp;
    TlKept return_address;
} TlFrameRule;

/* The rule at `pc` and the start of its function. False if the table has none. */
bool tl_cfi_find(const uint8_t *frame_index, uintptr_t pc, TlFrameRule *rule, uintptr_t *function);
