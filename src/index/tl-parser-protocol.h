/* What passes between an update and its parser processes.
 *
 * Each parser gets the path of one job file: a TlJobHead, and then a GVariant of TL_JOB_TYPE. The
 * parsers map it shared, and take units by counting up in its head. Each writes messages on its
 * standard output: a guint64 size, and then a GVariant of TL_MESSAGE_TYPE. */
#pragma once

#include "tl-file-facts.h"

typedef struct {
    _Atomic guint64 next_unit;
} TlJobHead;

/* A header to precompile: its path less the suffix, or "" for none; and its arguments. */
#define TL_PRECOMPILED_TYPE "(ayaay)"
/* Its path; its arguments; its prelude; its common header, which is compiled over that; and whether
 * the facts of its headers are left to other units. */
#define TL_UNIT_TYPE "(ayaay" TL_PRECOMPILED_TYPE TL_PRECOMPILED_TYPE "b)"
/* The project's folder; the variants of headers whose facts are not wanted; the units.
 */
#define TL_JOB_TYPE "(ayata" TL_UNIT_TYPE ")"

#define TL_PRELUDE_SOURCE ".h"
#define TL_PRELUDE_COMPILED ".pch"

/* The first error's file, line and message (or ""); the user's files that the unit reads; facts. */
#define TL_OUTCOME_TYPE "(ayusaaya" TL_FILE_FACTS_TYPE ")"
/* A unit's number, first alone as it is begun, and then with its outcome. */
#define TL_MESSAGE_TYPE "(um" TL_OUTCOME_TYPE ")"

/* A parser that spends longer on one unit ends with SIGALRM. */
#define TL_PARSER_PATIENCE_SECONDS 300
