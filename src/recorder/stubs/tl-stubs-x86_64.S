/* The hooks. They handle a call that has a node and a plain return themselves, which saves two
 * far jumps a call, and leave all else to the recorder. See rt/tl-calls.h.
 *
 * gcc calls its hooks before the prologue and after the epilogue, with arguments or results in
 * the registers. clang calls its own as ordinary functions, from a frame that has a pointer. */
#include "tl-layout.h"
#include "tl-stubs.inc"

#define RETURN_OPCODE 0xc3

    .weak TL_CALLS_SYMBOL

/* A copy of TL_CALLS_SYMBOL, made at the first call. */
    .bss
    .p2align 3
calls_offset:
    .quad 0

/* Points r11 at the thread's TlCalls. */
.macro FIND_CALLS missing
    mov calls_offset(%rip), %r11
    test %r11, %r11
    jz \missing
    add %fs:0, %r11
.endm

.macro COPY_CALLS_OFFSET
    mov TL_CALLS_SYMBOL@GOTPCREL(%rip), %r11
    test %r11, %r11
    jz 1f
    mov (%r11), %r11
    mov %r11, calls_offset(%rip)
1:
.endm

.macro RETURN_UNLESS_RECORDED
    cmpq $0, tautline_rt_enter@GOTPCREL(%rip)
    jne 1f
    ret
1:
.endm

/* Fills the frame at rcx for the node in rax, and again if a signal handler got there first. */
.macro PUSH_FRAME slot, account, again
    mov %rax, TL_FRAME_NODE(%rcx)
    lea \slot, %r10
    mov %r10, TL_FRAME_SLOT(%rcx)
    mov \account, TL_FRAME_ACCOUNT(%rcx)
    mov \slot, %rdx
    mov %rdx, TL_FRAME_RETURN_ADDRESS(%rcx)
    mov TL_NODE_ANCHOR(%rax), %rdx
    mov %rdx, TL_FRAME_ANCHOR(%rcx)
    mov %rcx, TL_CALLS_TOP(%r11)
    cmp %r10, TL_FRAME_SLOT(%rcx)
    jne \again
.endm

.macro SWITCH_ACCOUNT from, to
    rdtsc
    shl $32, %rdx
    or %rdx, %rax
    add %rax, TL_NODE_TICKS(\from)
    sub %rax, TL_NODE_TICKS(\to)
.endm

/* Uses rax, rcx, rdx and r10. `restore` is a macro that gives the first three back. */
.macro ENTER function, slot, miss, restore
    mov TL_CALLS_TOP(%r11), %rcx
    cmp TL_CALLS_LIMIT(%r11), %rcx
    jae \miss
    mov \slot, %rax
    add \function, %rax
    imul $TL_HASH_FACTOR, %rax, %rax
    shr $TL_HASH_SHIFT, %rax
    mov TL_CALLS_BUCKETS(%r11), %r10
    mov TL_FRAME_ANCHOR(%rcx), %rdx
    add %rdx, %rax
    and TL_CALLS_BUCKET_MASK(%r11), %rax
    mov (%r10, %rax), %rax
1:  test %rax, %rax
    jz \miss
    cmp TL_NODE_KEY_ANCHOR(%rax), %rdx
    jne 5f
    mov \slot, %r10
    cmp TL_NODE_KEY_SITE(%rax), %r10
    jne 5f
    mov \function, %r10
    cmp TL_NODE_KEY_FUNCTION(%rax), %r10
    jne 5f
    lea \slot, %r10
    add TL_NODE_GAP(%rax), %r10
    cmp TL_FRAME_SLOT(%rcx), %r10
    jne 5f

    cmpl $0, TL_NODE_IS_TIMED(%rax)
    jne 3f
    add $TL_FRAME_SIZE, %rcx
2:  mov TL_FRAME_ACCOUNT - TL_FRAME_SIZE(%rcx), %rdx
    PUSH_FRAME \slot, %rdx, 2b
    incq TL_NODE_CALLS(%rax)
    \restore
    ret

3:  testl $TL_JUDGING_MASK, TL_NODE_CALLS(%rax)
    jz \miss
    incq TL_NODE_CALLS(%rax)
    add $TL_FRAME_SIZE, %rcx
4:  PUSH_FRAME \slot, %rax, 4b
    mov %rax, %r10
    mov TL_FRAME_ACCOUNT - TL_FRAME_SIZE(%rcx), %rcx
    SWITCH_ACCOUNT %rcx, %r10
    \restore
    ret

5:  mov TL_NODE_NEXT(%rax), %rax
    jmp 1b
.endm

/* Uses rcx and r8 to r10, which hold no result. */
.macro EXIT slot, miss
    mov TL_CALLS_TOP(%r11), %rcx
    test %rcx, %rcx
    jz 1f
    lea \slot, %r8
    cmp TL_FRAME_SLOT(%rcx), %r8
    jne \miss
    mov TL_FRAME_ACCOUNT(%rcx), %r9
    sub $TL_FRAME_SIZE, %rcx
    mov TL_FRAME_ACCOUNT(%rcx), %r10
    mov %rcx, TL_CALLS_TOP(%r11)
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

.macro RESTORE_ARGUMENTS
    mov -8(%rsp), %rax
    mov -16(%rsp), %rcx
    mov -24(%rsp), %rdx
.endm

.macro RESTORE_NOTHING
.endm

/* gcc lets this hook use r10 and r11. */
BEGIN_HOOK __fentry__
    FIND_CALLS .Lenter_first
    mov %rax, -8(%rsp)
    mov %rcx, -16(%rsp)
    mov %rdx, -24(%rsp)
    ENTER (%rsp), 8(%rsp), .Lenter_missed, RESTORE_ARGUMENTS
.Lenter_missed:
    RESTORE_ARGUMENTS
    jmp *tautline_rt_enter@GOTPCREL(%rip)
.Lenter_first:
    RETURN_UNLESS_RECORDED
    COPY_CALLS_OFFSET
    jmp *tautline_rt_enter@GOTPCREL(%rip)
END_HOOK __fentry__

/* Before the jump of a tail call, any register may be in use. */
BEGIN_HOOK __return__
    mov %r11, -8(%rsp)
    mov (%rsp), %r11
    cmpb $RETURN_OPCODE, (%r11)
    jne .Lexit_slowly
    FIND_CALLS .Lexit_slowly
    EXIT 8(%rsp), .Lexit_slowly
.Lexit_slowly:
    mov -8(%rsp), %r11
    RETURN_UNLESS_RECORDED
    jmp *tautline_rt_exit@GOTPCREL(%rip)
END_HOOK __return__

BEGIN_HOOK __cyg_profile_func_enter
    FIND_CALLS .Lenter_frame_first
    ENTER %rdi, 8(%rbp), .Lenter_frame_slowly, RESTORE_NOTHING
.Lenter_frame_first:
    RETURN_UNLESS_RECORDED
    COPY_CALLS_OFFSET
.Lenter_frame_slowly:
    mov %rbp, %rsi
    jmp *tautline_rt_enter_frame@GOTPCREL(%rip)
END_HOOK __cyg_profile_func_enter

BEGIN_HOOK __cyg_profile_func_exit
    FIND_CALLS .Lexit_frame_slowly
    EXIT 8(%rbp), .Lexit_frame_slowly
.Lexit_frame_slowly:
    mov %rbp, %rsi
    RETURN_UNLESS_RECORDED
    jmp *tautline_rt_exit_frame@GOTPCREL(%rip)
END_HOOK __cyg_profile_func_exit
