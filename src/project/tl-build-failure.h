/* Reads the cause of a failed build from the end of its output. */
#pragma once

#include "tl-diagnostics.h"
#include "tl-process.h"

/* The names of the files whose absence `output` complains of. */
GStrv tl_build_failure_list_missing(const char *output);

/* Sets `error` to the cause of a failure and the next step. */
void tl_build_failure_explain(const char *output, const GPtrArray *diagnostics, const char *tool,
                              TlExit exit, GError **error);
