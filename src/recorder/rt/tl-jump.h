/* Decodes the x86-64 jump of a tail call. gcc calls its exit hook before such a jump as it does
 * before a return, and only the next instruction tells which it is and where it goes. */
#pragma once

#include "tl-sys.h"

enum {
    TL_X86_JUMP_NEAR = 0xe9,
    TL_X86_JUMP_SHORT = 0xeb,
    TL_X86_INDIRECT = 0xff,
    TL_X86_JUMP_THROUGH_RIP = 0x25,
    TL_X86_NO_TRACK = 0x3e,
    TL_X86_BOUND = 0xf2,
};

static inline uintptr_t tl_x86_displacement(const uint8_t *code) {
    typedef int32_t Unaligned __attribute__((aligned(1), may_alias));
    return (uintptr_t) * (const Unaligned *)code;
}

/* The operand of an indirect jump, whose ModRM byte is at `code`. */
static inline uintptr_t tl_x86_operand(const uint8_t *code, uint8_t rex,
                                       const uintptr_t *registers) {
    enum {
        SCALED = 4,
        NO_BASE = 5,
        REGISTER_MODE = 3
    };
    const unsigned mode = *code >> 6;
    unsigned base = *code++ & 7U;
    uintptr_t address = 0;

    if (mode == REGISTER_MODE)
        return registers[base | (rex & 1U) << 3];
    if (mode == 0 && base == NO_BASE)
        return *(const uintptr_t *)((uintptr_t)code + 4 + tl_x86_displacement(code));
    if (base == SCALED) {
        const unsigned index = (*code >> 3 & 7U) | (rex & 2U) << 2;
        address = index != SCALED ? registers[index] << (*code >> 6) : 0;
        base = *code++ & 7U;
    }
    if (mode != 0 || base != NO_BASE)
        address += registers[base | (rex & 1U) << 3];
    if (mode == 1)
        address += (uintptr_t)(int8_t)*code;
    else if (mode == 2 || base == NO_BASE)
        address += tl_x86_displacement(code);
    return *(const uintptr_t *)address;
}

/* A call into another library lands on a jump in the PLT. */
static inline uintptr_t tl_x86_skip_plt(uintptr_t target) {
    const uint32_t end_branch = 0xfa1e0ff3;
    const uint8_t *code = (const uint8_t *)target;

    if (*code == (uint8_t)end_branch && (uint32_t)tl_x86_displacement(code) == end_branch)
        code += sizeof end_branch;
    if (*code == TL_X86_BOUND)
        code++;
    if (code[0] == TL_X86_INDIRECT && code[1] == TL_X86_JUMP_THROUGH_RIP)
        return tl_x86_operand(code + 1, 0, NULL);
    return target;
}

/* 0 if the instruction is not a jump. */
static inline uintptr_t tl_jump_target(const uint8_t *code, const uintptr_t *registers) {
    enum {
        REX = 0x40,
        REX_MASK = 0xf0,
        JUMP_FORM = 0x20,
        FORM_MASK = 0x38
    };
    uint8_t rex = 0;

    if (*code == TL_X86_NO_TRACK || *code == TL_X86_BOUND)
        code++;
    if ((*code & REX_MASK) == REX)
        rex = *code++;

    if (*code == TL_X86_JUMP_NEAR)
        return tl_x86_skip_plt((uintptr_t)code + 5 + tl_x86_displacement(code + 1));
    if (*code == TL_X86_JUMP_SHORT)
        return (uintptr_t)code + 2 + (uintptr_t)(int8_t)code[1];
    if (*code == TL_X86_INDIRECT && (code[1] & FORM_MASK) == JUMP_FORM)
        return tl_x86_operand(code + 1, rex, registers);
    return 0;
}
