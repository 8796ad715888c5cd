/* Passes a build's output on in whole lines, with the user's paths in place of the copy's. On the
 * way it finds the diagnostics and the progress, and keeps the end to explain a failure. */
#pragma once

#include "tl-diagnostics.h"
#include "tl-process.h"

/* Follows a build as it goes, on the build's thread. Either function may be NULL. */
typedef struct {
    gboolean highlights; /* the output gets a terminal's colours, and links on its places */
    void (*progressed)(int percent, gpointer user_data);
    /* The list only grows, except before a second attempt. */
    void (*diagnosed)(const GPtrArray *diagnostics, gpointer user_data);
    gpointer user_data;
} TlBuildWatcher;

typedef struct TlBuildLog TlBuildLog;

/* `listener` must outlive the log. `watcher` may be NULL. */
TlBuildLog *tl_build_log_new(const TlStreams *listener, const TlBuildWatcher *watcher,
                             const char *copy_root);
void tl_build_log_free(TlBuildLog *self);

/* For a tool that does not print its progress. */
void tl_build_log_expect_compiles(TlBuildLog *self, guint count);

/* Streams that lead into the log, for commands in `folder` that build the copy `source`. */
TlStreams tl_build_log_begin(TlBuildLog *self, const char *source, const char *folder);
/* The end of what came since then, as UTF-8. */
char *tl_build_log_finish(TlBuildLog *self);

/* Before a second attempt. */
void tl_build_log_drop_errors(TlBuildLog *self);
/* Of TlDiagnostic. */
GPtrArray *tl_build_log_get_diagnostics(const TlBuildLog *self);

/* Sends a line of our own to a listener. */
void tl_build_log_notice(const TlStreams *listener, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlBuildLog, tl_build_log_free)
