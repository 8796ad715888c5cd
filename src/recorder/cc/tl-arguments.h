/* What a compiler's command line asks for. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool has_input;
    bool makes_code;  /* compiles or links, as opposed to preprocessing or answering a query */
    bool stops_early; /* makes no executable or shared library */
    bool has_debug_info;
    bool is_optimised;
    bool lacks_unwind_tables;
    bool refuses_hooks; /* another target, no C library, or a profiler of the user's own */
} TlRequest;

/* Follows @FILE arguments. */
TlRequest tl_arguments_examine(char *const *arguments);
