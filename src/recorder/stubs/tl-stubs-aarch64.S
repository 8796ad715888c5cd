/* clang's hooks, which pass their caller's frame record on to the recorder. */
#include "tl-stubs.inc"

.macro HOOK name, target
BEGIN_HOOK \name
    adrp x16, :got:\target
    ldr x16, [x16, :got_lo12:\target]
    cbz x16, 1f
    mov x1, x29
    br x16
1:  ret
END_HOOK \name
.endm

HOOK __cyg_profile_func_enter, tautline_rt_enter_frame
HOOK __cyg_profile_func_exit, tautline_rt_exit_frame
