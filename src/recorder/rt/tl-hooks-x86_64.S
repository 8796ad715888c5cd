/* Where gcc's hooks go when they need the recorder: keeps the program's registers, and calls C. */
#include "tl-layout.h"

#define POP_R10 0x5a41
#define JUMP_NEAR 0xe9
#define END_BRANCH 0xfa1e0ff3
#define LEAST_PLT_OPCODE 0xf2
#define VECTOR_STATE 0xe7 /* x87, SSE, AVX and AVX-512 */
#define VECTOR_STATE_SIZE 2752
#define XSAVE_HEADER 512

    .text

.macro BEGIN name
    .globl \name
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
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

/* Interpreters make many tail calls between tiny functions. The next two macros do for those what
 * tl_calls_exit() and tl_calls_enter() would, and fall through for all else. */

.macro BORROW_REGISTERS
    mov %rax, -8(%rsp)
    mov %rcx, -16(%rsp)
    mov %rdx, -24(%rsp)
.endm

.macro GIVE_BACK_REGISTERS
    mov -8(%rsp), %rax
    mov -16(%rsp), %rcx
    mov -24(%rsp), %rdx
.endm

.macro LEAVE_BY_UNTIMED_JUMP
    BORROW_REGISTERS
    mov tl_calls@gottpoff(%rip), %rax
    mov %fs:TL_CALLS_TOP(%rax), %rcx
    test %rcx, %rcx
    jz 9f
    lea 8(%rsp), %rdx
    cmp TL_FRAME_SLOT(%rcx), %rdx
    jne 9f
    mov TL_FRAME_ACCOUNT(%rcx), %rdx
    cmp TL_FRAME_ACCOUNT - TL_FRAME_SIZE(%rcx), %rdx
    jne 9f
    mov (%rsp), %rcx
    cmpb $JUMP_NEAR, (%rcx)
    jne 9f
    movslq 1(%rcx), %rdx
    lea 5(%rcx, %rdx), %rdx
    cmpb $LEAST_PLT_OPCODE, (%rdx)
    jb 8f
    cmpl $END_BRANCH, (%rdx)
    jne 9f
    cmpb $LEAST_PLT_OPCODE, 4(%rdx)
    jae 9f
8:  inc %rcx
    mov %rcx, %fs:TL_CALLS_JUMP_SITE(%rax)
    mov %rdx, %fs:TL_CALLS_JUMP_TARGET(%rax)
    GIVE_BACK_REGISTERS
    ret
9:  GIVE_BACK_REGISTERS
.endm

.macro ENTER_BY_UNTIMED_JUMP
    BORROW_REGISTERS
    mov tl_calls@gottpoff(%rip), %r11
    mov (%rsp), %rax
    sub %fs:TL_CALLS_JUMP_TARGET(%r11), %rax
    cmp $TL_ENTRY_SPAN, %rax
    jae 9f
    mov %fs:TL_CALLS_TOP(%r11), %rcx
    cmp %fs:TL_CALLS_LIMIT(%r11), %rcx
    jae 9f
    lea 8(%rsp), %rax
    cmp TL_FRAME_SLOT(%rcx), %rax
    jne 9f
    mov 8(%rsp), %rax
    cmp TL_FRAME_RETURN_ADDRESS(%rcx), %rax
    jne 9f

    mov %fs:TL_CALLS_JUMP_SITE(%r11), %rdx
    mov (%rsp), %rax
    add %rdx, %rax
    imul $TL_HASH_FACTOR, %rax, %rax
    shr $TL_HASH_SHIFT, %rax
    add TL_FRAME_ANCHOR(%rcx), %rax
    and %fs:TL_CALLS_BUCKET_MASK(%r11), %rax
    add %fs:TL_CALLS_BUCKETS(%r11), %rax
    mov (%rax), %rax
    test %rax, %rax
    jz 9f
    cmp TL_NODE_KEY_SITE(%rax), %rdx
    jne 9f
    mov TL_FRAME_ANCHOR(%rcx), %rdx
    cmp TL_NODE_KEY_ANCHOR(%rax), %rdx
    jne 9f
    mov (%rsp), %rdx
    cmp TL_NODE_KEY_FUNCTION(%rax), %rdx
    jne 9f
    cmpl $0, TL_NODE_IS_TIMED(%rax)
    jne 9f

    incq TL_NODE_CALLS(%rax)
    movq $0, %fs:TL_CALLS_JUMP_TARGET(%r11)
    mov TL_NODE_ANCHOR(%rax), %rdx
    mov %rax, TL_FRAME_NODE(%rcx)
    mov %rdx, TL_FRAME_ANCHOR(%rcx)
    GIVE_BACK_REGISTERS
    ret
9:  GIVE_BACK_REGISTERS
.endm

BEGIN tautline_rt_enter
    ENTER_BY_UNTIMED_JUMP
    SAVE_REGISTERS
    FUNCTION_AND_SLOT
    call tl_calls_enter
    test %al, %al
    jnz 1f
    FUNCTION_AND_SLOT
    mov (%rbp), %rdx
    mov %rdi, %rcx
    call enter_new_keeping_vectors
1:  RESTORE_REGISTERS
    ret
END tautline_rt_enter

BEGIN tautline_rt_exit
    LEAVE_BY_UNTIMED_JUMP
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
