#include "tl-cfi.h"

/* DWARF's numbers for the stack and frame pointers. */
#if defined(__x86_64__)
enum {
    REGISTER_FP = 6,
    REGISTER_SP = 7
};
#else
enum {
    REGISTER_FP = 29,
    REGISTER_SP = 31
};
#endif

enum {
    CFA_NOP = 0x00,
    CFA_ADVANCE_1 = 0x02,
    CFA_ADVANCE_2 = 0x03,
    CFA_ADVANCE_4 = 0x04,
    CFA_OFFSET_EXTENDED = 0x05,
    CFA_RESTORE_EXTENDED = 0x06,
    CFA_UNDEFINED = 0x07,
    CFA_SAME_VALUE = 0x08,
    CFA_REGISTER = 0x09,
    CFA_REMEMBER_STATE = 0x0a,
    CFA_RESTORE_STATE = 0x0b,
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_REGISTER = 0x0d,
    CFA_DEFINE_OFFSET = 0x0e,
    CFA_DEFINE_EXPRESSION = 0x0f,
    CFA_EXPRESSION = 0x10,
    CFA_OFFSET_SIGNED = 0x11,
    CFA_DEFINE_SIGNED = 0x12,
    CFA_DEFINE_OFFSET_SIGNED = 0x13,
    CFA_VALUE_EXPRESSION = 0x16,
    CFA_TOGGLE_SIGNING = 0x2d,
    CFA_ARGUMENTS_SIZE = 0x2e,
    /* These three hold an operand in their low bits. */
    CFA_ADVANCE = 0x40,
    CFA_OFFSET = 0x80,
    CFA_RESTORE = 0xc0,
    CFA_OPERAND_MASK = 0x3f,

    OP_DEREFERENCE = 0x06,
    OP_PLUS = 0x22,
    OP_REGISTER_BASE = 0x70,

    ENCODING_SIZE_MASK = 0x07,
    ENCODING_2_BYTES = 0x02,
    ENCODING_4_BYTES = 0x03,
    ENCODING_OF_TABLE = 0x3b, /* signed, four bytes, from the start of the index */

    MOST_REMEMBERED = 4,
};

typedef struct {
    const uint8_t *instructions, *end;
    uint64_t code_factor;
    int64_t data_factor;
    uint64_t return_register;
    size_t address_size;
    bool has_extra_data, is_signal_frame;
} Common;

typedef struct {
    const Common *common;
    uintptr_t location;
    TlFrameRule rule, initial;
    TlFrameRule remembered[MOST_REMEMBERED];
    size_t n_remembered;
} Machine;

static uint64_t read_fixed(const uint8_t **at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)(*at)[i] << (8 * i);
    *at += size;
    return value;
}

static uint64_t read_variable(const uint8_t **at, bool is_signed) {
    uint64_t value = 0;
    unsigned shift = 0;
    uint8_t byte;

    do {
        byte = *(*at)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        shift += 7;
    } while ((byte & 0x80) && shift < 64);
    return is_signed && (byte & 0x40) && shift < 64 ? value | (~(uint64_t)0 << shift) : value;
}

static uint64_t read_unsigned(const uint8_t **at) {
    return read_variable(at, false);
}

static int64_t read_signed(const uint8_t **at) {
    return (int64_t)read_variable(at, true);
}

static size_t encoded_size(uint8_t encoding) {
    const uint8_t form = encoding & ENCODING_SIZE_MASK;
    return form == ENCODING_2_BYTES ? 2 : form == ENCODING_4_BYTES ? 4 : 8;
}

static void read_common(const uint8_t *at, Common *common) {
    const uint64_t length = read_fixed(&at, 4);
    *common = (Common){.end = at + length, .address_size = 8};

    const uint8_t version = at[4];
    const char *letters = (const char *)at + 5;
    at += 5;
    while (*at++ != '\0')
        ;
    common->code_factor = read_unsigned(&at);
    common->data_factor = read_signed(&at);
    common->return_register = version == 1 ? *at++ : read_unsigned(&at);
    common->has_extra_data = *letters == 'z';

    const uint64_t extra = common->has_extra_data ? read_unsigned(&at) : 0;
    common->instructions = at + extra;
    for (; *letters != '\0'; letters++) {
        if (*letters == 'R')
            common->address_size = encoded_size(*at++);
        else if (*letters == 'P')
            at += 1 + encoded_size(*at);
        else if (*letters == 'L')
            at++;
        else if (*letters == 'S')
            common->is_signal_frame = true;
    }
}

static void keep(Machine *machine, uint64_t reg, TlKeptKind kind, int64_t offset) {
    if (reg == REGISTER_FP)
        machine->rule.fp = (TlKept){kind, (int32_t)offset};
    else if (reg == machine->common->return_register)
        machine->rule.return_address = (TlKept){kind, (int32_t)offset};
}

static void restore(Machine *machine, uint64_t reg) {
    const TlKept *first =
        reg == REGISTER_FP ? &machine->initial.fp : &machine->initial.return_address;
    keep(machine, reg, first->kind, first->offset);
}

static TlCfaKind cfa_in(uint64_t reg) {
    return reg == REGISTER_SP ? TL_CFA_SP : reg == REGISTER_FP ? TL_CFA_FP : TL_CFA_UNKNOWN;
}

/* Compilers and linkers write only two kinds of expression here. */
static void define_by_expression(TlFrameRule *rule, const uint8_t **at) {
    enum {
        PLT_EXPRESSION_SIZE = 11
    };
    const uint64_t size = read_unsigned(at);
    const uint8_t *operand = *at + 1;
    const uint8_t first = **at;

    *at += size;
    rule->cfa = TL_CFA_UNKNOWN;
    rule->cfa_offset = (int32_t)read_signed(&operand);
    if (first == OP_REGISTER_BASE + REGISTER_FP && *operand == OP_DEREFERENCE && operand + 1 == *at)
        rule->cfa = TL_CFA_SAVED_FP;
    else if (size == PLT_EXPRESSION_SIZE && (*at)[-1] == OP_PLUS)
        rule->cfa = TL_CFA_PLT;
}

static void keep_by_expression(Machine *machine, const uint8_t **at, bool is_address) {
    const uint64_t reg = read_unsigned(at);
    const uint64_t size = read_unsigned(at);
    const uint8_t *operand = *at + 1;
    const bool is_from_fp = is_address && **at == OP_REGISTER_BASE + REGISTER_FP;
    const int64_t offset = read_signed(&operand);

    *at += size;
    keep(machine, reg, is_from_fp && operand == *at ? TL_KEPT_AT_FP : TL_KEPT_NOWHERE, offset);
}

static bool execute_register_rule(Machine *machine, uint8_t opcode, const uint8_t **at) {
    const int64_t factor = machine->common->data_factor;
    const uint64_t reg = read_unsigned(at);

    switch (opcode) {
    case CFA_OFFSET_EXTENDED:
    case CFA_OFFSET_SIGNED:
        keep(machine, reg, TL_KEPT_AT_CFA,
             (int64_t)read_variable(at, opcode == CFA_OFFSET_SIGNED) * factor);
        return true;
    case CFA_RESTORE_EXTENDED:
        restore(machine, reg);
        return true;
    case CFA_SAME_VALUE:
        keep(machine, reg, TL_KEPT_IN_REGISTER, 0);
        return true;
    case CFA_REGISTER:
        read_unsigned(at);
        keep(machine, reg, TL_KEPT_NOWHERE, 0);
        return true;
    case CFA_UNDEFINED:
        keep(machine, reg, TL_KEPT_NOWHERE, 0);
        return true;
    case CFA_DEFINE:
    case CFA_DEFINE_SIGNED:
        machine->rule.cfa_offset =
            (int32_t)(opcode == CFA_DEFINE ? (int64_t)read_unsigned(at) : read_signed(at) * factor);
        machine->rule.cfa = cfa_in(reg);
        return true;
    case CFA_DEFINE_REGISTER:
        machine->rule.cfa = cfa_in(reg);
        return true;
    default:
        return false;
    }
}

/* False for an instruction that is not known. */
static bool execute(Machine *machine, const uint8_t **at) {
    const Common *common = machine->common;
    const uint8_t opcode = *(*at)++;
    const uint8_t operand = opcode & CFA_OPERAND_MASK;

    switch (opcode > CFA_OPERAND_MASK ? opcode - operand : opcode) {
    case CFA_NOP:
    case CFA_TOGGLE_SIGNING:
        return true;
    case CFA_ARGUMENTS_SIZE:
        read_unsigned(at);
        return true;
    case CFA_ADVANCE:
        machine->location += operand * common->code_factor;
        return true;
    case CFA_ADVANCE_1:
    case CFA_ADVANCE_2:
    case CFA_ADVANCE_4:
        machine->location +=
            read_fixed(at, (size_t)1 << (opcode - CFA_ADVANCE_1)) * common->code_factor;
        return true;
    case CFA_OFFSET:
        keep(machine, operand, TL_KEPT_AT_CFA, (int64_t)read_unsigned(at) * common->data_factor);
        return true;
    case CFA_RESTORE:
        restore(machine, operand);
        return true;
    case CFA_REMEMBER_STATE:
        if (machine->n_remembered == MOST_REMEMBERED)
            return false;
        machine->remembered[machine->n_remembered++] = machine->rule;
        return true;
    case CFA_RESTORE_STATE:
        if (machine->n_remembered == 0)
            return false;
        machine->rule = machine->remembered[--machine->n_remembered];
        return true;
    case CFA_DEFINE_OFFSET:
        machine->rule.cfa_offset = (int32_t)read_unsigned(at);
        return true;
    case CFA_DEFINE_OFFSET_SIGNED:
        machine->rule.cfa_offset = (int32_t)(read_signed(at) * common->data_factor);
        return true;
    case CFA_DEFINE_EXPRESSION:
        define_by_expression(&machine->rule, at);
        return true;
    case CFA_EXPRESSION:
    case CFA_VALUE_EXPRESSION:
        keep_by_expression(machine, at, opcode == CFA_EXPRESSION);
        return true;
    default:
        return execute_register_rule(machine, opcode, at);
    }
}

static bool run(Machine *machine, const uint8_t *at, const uint8_t *end, uintptr_t pc) {
    while (at < end && machine->location <= pc)
        if (!execute(machine, &at))
            return false;
    return true;
}

/* The description of the last function that starts at or before `pc`. */
static const uint8_t *search_index(const uint8_t *index, uintptr_t pc, uintptr_t *function) {
    typedef struct {
        int32_t start, description;
    } Entry;

    if (index[0] != 1 || encoded_size(index[1]) != 4 || index[2] != ENCODING_4_BYTES ||
        index[3] != ENCODING_OF_TABLE)
        return NULL;

    const uint8_t *at = index + 8;
    size_t high = read_fixed(&at, 4);
    size_t low = 0;
    const Entry *entries = (const Entry *)at;

    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((uintptr_t)index + (uintptr_t)entries[middle].start <= pc)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return NULL;
    *function = (uintptr_t)index + (uintptr_t)entries[low - 1].start;
    return index + entries[low - 1].description;
}

bool tl_cfi_find(const uint8_t *frame_index, uintptr_t pc, TlFrameRule *rule, uintptr_t *function) {
    const uint8_t *at = search_index(frame_index, pc, function);
    if (at == NULL)
        return false;

    const uint64_t length = read_fixed(&at, 4);
    const uint8_t *body = at;
    Common common;
    read_common(body - read_fixed(&at, 4), &common);

    at += common.address_size;
    if (pc - *function >= read_fixed(&at, common.address_size))
        return false;
    if (common.is_signal_frame) {
        *rule = (TlFrameRule){.cfa = TL_CFA_SIGNAL};
        return true;
    }
    const uint64_t extra = common.has_extra_data ? read_unsigned(&at) : 0;

    Machine machine;
    machine.common = &common;
    machine.location = *function;
    machine.n_remembered = 0;
    machine.rule = machine.initial = (TlFrameRule){0};
    if (!run(&machine, common.instructions, common.end, pc))
        return false;
    machine.initial = machine.rule;
    if (!run(&machine, at + extra, body + length, pc))
        return false;
    *rule = machine.rule;
    return true;
}
