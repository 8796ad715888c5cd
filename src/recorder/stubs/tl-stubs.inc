/* For the assembly that is linked into each instrumented executable and library. Outside
 * `tautline-cli record` the recorder's symbols are null, and every hook returns at once. */

.macro BEGIN_HOOK name
    .text
    .weak \name
    .hidden \name
    .type \name, %function
    .p2align 6
\name:
    .cfi_startproc
.endm

.macro END_HOOK name
    .cfi_endproc
    .size \name, . - \name
.endm

    .weak tautline_rt_enter, tautline_rt_exit, tautline_rt_enter_frame, tautline_rt_exit_frame

/* The wrapper asks the linker for this, since the C library has hooks of the same names. */
    .section .rodata
    .globl tautline_stubs
    .hidden tautline_stubs
tautline_stubs:
    .byte 0

    .section .note.GNU-stack, "", %progbits
