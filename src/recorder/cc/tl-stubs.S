/* Linked into each instrumented executable and library. A stub passes its hook on to the
 * recorder if that is loaded, and otherwise returns at once. */

.macro STUB name, target
    .weak \name
    .hidden \name
    .weak \target
    .type \name, %function
    .p2align 4
\name:
    .cfi_startproc
#if defined(__x86_64__)
    cmpq $0, \target@GOTPCREL(%rip)
    je 1f
    jmp *\target@GOTPCREL(%rip)
#else
    adrp x16, :got:\target
    ldr x16, [x16, :got_lo12:\target]
    cbz x16, 1f
    mov x1, x29
    br x16
#endif
1:  ret
    .cfi_endproc
    .size \name, . - \name
.endm

    .text
#if defined(__x86_64__)
    STUB __fentry__, tautline_rt_enter
    STUB __return__, tautline_rt_exit
#endif
    STUB __cyg_profile_func_enter, tautline_rt_enter_frame
    STUB __cyg_profile_func_exit, tautline_rt_exit_frame

/* The wrapper asks the linker for this, since the C library has hooks of the same names. */
    .section .rodata
    .globl tautline_stubs
    .hidden tautline_stubs
tautline_stubs:
    .byte 0

    .section .note.GNU-stack, "", %progbits
