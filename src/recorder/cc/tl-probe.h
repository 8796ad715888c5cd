/* Finds out how a compiler can be instrumented, by trying it: a name such as mpicc or cc says
 * nothing. The answer is cached until the compiler changes. */
#pragma once

/* The flags that add the hooks, ending with NULL; NULL if the compiler has none that we know. */
const char *const *tl_probe_hook_flags(const char *compiler_path);
