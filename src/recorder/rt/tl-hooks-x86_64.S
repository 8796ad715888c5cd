/* The hooks' common case: a call that has a node, and a plain return. See tl-calls.h.
 *
 * gcc calls its hooks before the prologue and after the epilogue, with arguments or results in
 * the registers. clang calls its own as ordinary functions, from a frame that has a pointer. */
#include "tl-layout.h"

#define RETURN_OPCODE 0xc3
#define POP_R10 0x5a41
#define VECTOR_STATE 0xe7 /* x87, SSE, AVX and AVX-512 */
#define VECTOR_STATE_SIZE 2752
#define XSAVE_HEADER 512

    .text

.macro BEGIN name
    .globl \name
    .type \name, @function
    .p2align 6
\name:
    .cfi_startproc
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

/* Uses rax, rcx, rdx, rsi and r11. `leave` is a macro that returns. */
.macro ENTER function, slot, miss, leave
    mov tl_calls@gottpoff(%rip), %r11
    mov %fs:TL_CALLS_TOP(%r11), %rcx
    cmp %fs:TL_CALLS_LIMIT(%r11), %rcx
    jae \miss
    mov TL_FRAME_NODE(%rcx), %rdx
    mov TL_NODE_ANCHOR(%rdx), %rdx
    mov \slot, %rax
    add \function, %rax
    add %rdx, %rax
    imul $TL_HASH_FACTOR, %rax, %rax
    shr $TL_HASH_SHIFT, %rax
    and %fs:TL_CALLS_BUCKET_MASK(%r11), %rax
    add %fs:TL_CALLS_BUCKETS(%r11), %rax
    mov (%rax), %rax
1:  test %rax, %rax
    jz \miss
    cmp TL_NODE_KEY_ANCHOR(%rax), %rdx
    jne 5f
    mov \slot, %rsi
    cmp TL_NODE_KEY_SITE(%rax), %rsi
    jne 5f
    mov \function, %rsi
    cmp TL_NODE_KEY_FUNCTION(%rax), %rsi
    jne 5f
    lea \slot, %rsi
    add TL_NODE_GAP(%rax), %rsi
    cmp TL_FRAME_SLOT(%rcx), %rsi
    jne 5f

    cmpl $0, TL_NODE_IS_TIMED(%rax)
    jne 3f
    incq TL_NODE_CALLS(%rax)
    add $TL_FRAME_SIZE, %rcx
2:  mov TL_FRAME_ACCOUNT - TL_FRAME_SIZE(%rcx), %rdx
    PUSH_FRAME \slot, %rdx, 2b
    \leave

3:  testl $TL_JUDGING_MASK, TL_NODE_CALLS(%rax)
    jz \miss
    incq TL_NODE_CALLS(%rax)
    add $TL_FRAME_SIZE, %rcx
4:  PUSH_FRAME \slot, %rax, 4b
    mov %rax, %rsi
    mov TL_FRAME_ACCOUNT - TL_FRAME_SIZE(%rcx), %rcx
    SWITCH_ACCOUNT %rcx, %rsi
    \leave

5:  mov TL_NODE_NEXT(%rax), %rax
    jmp 1b
.endm

/* Fills the frame at rcx for the node in rax, and again if a signal handler got there first. */
.macro PUSH_FRAME slot, account, again
    mov %rax, TL_FRAME_NODE(%rcx)
    lea \slot, %rsi
    mov %rsi, TL_FRAME_SLOT(%rcx)
    mov \account, TL_FRAME_ACCOUNT(%rcx)
    mov \slot, %rdx
    mov %rdx, TL_FRAME_RETURN_ADDRESS(%rcx)
    mov %rcx, %fs:TL_CALLS_TOP(%r11)
    cmp %rsi, TL_FRAME_SLOT(%rcx)
    jne \again
.endm

.macro SWITCH_ACCOUNT from, to
    rdtsc
    shl $32, %rdx
    or %rdx, %rax
    add %rax, TL_NODE_TICKS(\from)
    sub %rax, TL_NODE_TICKS(\to)
.endm

/* Uses rcx and r8 to r11, which hold no result. */
.macro EXIT slot, miss
    mov tl_calls@gottpoff(%rip), %r11
    mov %fs:TL_CALLS_TOP(%r11), %rcx
    test %rcx, %rcx
    jz 1f
    lea \slot, %r8
    cmp TL_FRAME_SLOT(%rcx), %r8
    jne \miss
    mov TL_FRAME_ACCOUNT(%rcx), %r9
    sub $TL_FRAME_SIZE, %rcx
    mov TL_FRAME_ACCOUNT(%rcx), %r10
    mov %rcx, %fs:TL_CALLS_TOP(%r11)
    cmp %r9, %r10
    jne 2f
1:  ret
2:  mov %rax, %r8
    mov %rdx, %rcx
    SWITCH_ACCOUNT %r9, %r10
    mov %r8, %rax
    mov %rcx, %rdx
    ret
.endm

/* Leaves the registers at rsp, by their number, and the hook's return address at 8(%rbp). */
.macro SAVE_REGISTERS
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    and $-16, %rsp
    sub $128, %rsp
    FOR_SCRATCH_REGISTERS SAVE_REGISTER
.endm

.macro RESTORE_REGISTERS
    FOR_SCRATCH_REGISTERS RESTORE_REGISTER
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
.endm

.macro SAVE_REGISTER register, number
    mov \register, 8 * \number(%rsp)
.endm

.macro RESTORE_REGISTER register, number
    mov 8 * \number(%rsp), \register
.endm

.macro FOR_SCRATCH_REGISTERS do
    \do %rax, 0
    \do %rcx, 1
    \do %rdx, 2
    \do %rsi, 6
    \do %rdi, 7
    \do %r8, 8
    \do %r9, 9
    \do %r10, 10
    \do %r11, 11
.endm

/* In a nested function, gcc keeps the static chain on the stack around the hook. */
.macro FUNCTION_AND_SLOT
    mov 8(%rbp), %rdi
    lea 16(%rbp), %rsi
    lea 24(%rbp), %rax
    cmpw $POP_R10, (%rdi)
    cmove %rax, %rsi
.endm

.macro RESTORE_RED_ZONE
    mov -8(%rsp), %rax
    mov -16(%rsp), %rcx
    mov -24(%rsp), %rdx
    mov -32(%rsp), %rsi
.endm

.macro RESTORE_AND_RETURN
    RESTORE_RED_ZONE
    ret
.endm

BEGIN tautline_rt_enter
    mov %rax, -8(%rsp)
    mov %rcx, -16(%rsp)
    mov %rdx, -24(%rsp)
    mov %rsi, -32(%rsp)
    ENTER (%rsp), 8(%rsp), .Lenter_in_c, RESTORE_AND_RETURN
.Lenter_in_c:
    RESTORE_RED_ZONE
    SAVE_REGISTERS
    FUNCTION_AND_SLOT
    call tl_calls_enter
    test %al, %al
    jnz 1f
    FUNCTION_AND_SLOT
    mov (%rbp), %rdx
    call enter_new_keeping_vectors
1:  RESTORE_REGISTERS
    ret
END tautline_rt_enter

BEGIN tautline_rt_exit
    mov %r11, -8(%rsp)
    mov (%rsp), %r11
    cmpb $RETURN_OPCODE, (%r11)
    jne .Lexit_before_jump
    EXIT 8(%rsp), .Lexit_in_c
.Lexit_before_jump:
    mov -8(%rsp), %r11
.Lexit_in_c:
    SAVE_REGISTERS
    SAVE_REGISTER %rbx, 3
    SAVE_REGISTER %r12, 12
    SAVE_REGISTER %r13, 13
    SAVE_REGISTER %r14, 14
    SAVE_REGISTER %r15, 15
    mov (%rbp), %rdi
    SAVE_REGISTER %rdi, 5
    lea 16(%rbp), %rdi
    SAVE_REGISTER %rdi, 4
    mov 8(%rbp), %rsi
    mov %rsp, %rdx
    call tl_calls_exit
    RESTORE_REGISTERS
    ret
END tautline_rt_exit

BEGIN tautline_rt_enter_frame
    ENTER %rdi, 8(%rbp), .Lenter_frame_in_c, ret
.Lenter_frame_in_c:
    push %rdi
    .cfi_adjust_cfa_offset 8
    lea 8(%rbp), %rsi
    call tl_calls_enter
    pop %rdi
    .cfi_adjust_cfa_offset -8
    test %al, %al
    jnz 1f
    lea 8(%rbp), %rsi
    mov (%rbp), %rdx
    jmp tl_nodes_enter_new
1:  ret
END tautline_rt_enter_frame

BEGIN tautline_rt_exit_frame
    EXIT 8(%rbp), .Lexit_frame_in_c
.Lexit_frame_in_c:
    lea 8(%rbp), %rdi
    xor %esi, %esi
    xor %edx, %edx
    jmp tl_calls_exit
END tautline_rt_exit_frame

/* This library leaves the vector registers alone, but starting a thread calls the C library. */
    .type enter_new_keeping_vectors, @function
enter_new_keeping_vectors:
    .cfi_startproc
    mov tl_calls@gottpoff(%rip), %r11
    cmpq $0, %fs:TL_CALLS_TOP(%r11)
    jne tl_nodes_enter_new
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $VECTOR_STATE_SIZE, %rsp
    and $-64, %rsp
    mov %rdx, %r8
    xor %edx, %edx
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
    mov %rdx, XSAVE_HEADER + 8 * \word(%rsp)
    .endr
    mov $VECTOR_STATE, %eax
    xsave (%rsp)
    mov %r8, %rdx
    call tl_nodes_enter_new
    xor %edx, %edx
    mov $VECTOR_STATE, %eax
    xrstor (%rsp)
    leave
    .cfi_def_cfa %rsp, 8
    ret
END enter_new_keeping_vectors

    .section .note.GNU-stack, "", @progbits
