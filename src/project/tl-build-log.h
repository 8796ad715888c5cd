/* Passes a build's output on in whole lines, with the user's paths in place of the copy's, and
 * keeps it to explain a failure. */
#pragma once

#include "tl-diagnostics.h"
#include "tl-process.h"

typedef struct TlBuildLog TlBuildLog;

/* `listener` must outlive the log. */
TlBuildLog *tl_build_log_new(const TlStreams *listener, const char *copy_root);
void tl_build_log_free(TlBuildLog *self);

/* Streams that lead into the log. It forgets what it has kept so far. */
TlStreams tl_build_log_begin(TlBuildLog *self);
/* What came since then, as UTF-8. */
char *tl_build_log_finish(TlBuildLog *self);

/* Sends a line of our own to a listener. */
void tl_build_log_notice(const TlStreams *listener, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The names of the files whose absence `output` complains of. */
GStrv tl_build_log_list_missing(const char *output);

/* Sets `error` to the cause of a failure and the next step. */
void tl_build_log_explain(const char *output, const GPtrArray *diagnostics, const char *tool,
                          TlExit exit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlBuildLog, tl_build_log_free)
