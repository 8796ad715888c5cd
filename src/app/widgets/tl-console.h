/* A terminal for the output of a build or a program, above a line that says how it ended.
 *
 * Signals:
 *   link-clicked (const char *uri)
 */
#pragma once

#include <adwaita.h>

typedef enum {
    TL_VERDICT_NEUTRAL,
    TL_VERDICT_DONE,
    TL_VERDICT_FAILED,
} TlVerdict;

#define TL_TYPE_CONSOLE (tl_console_get_type())
G_DECLARE_FINAL_TYPE(TlConsole, tl_console, TL, CONSOLE, AdwBin)

/* `name` is for screen readers, and `hint` is shown until the first job. */
TlConsole *tl_console_new(const char *name, const char *hint);

void tl_console_clear(TlConsole *self);

/* Shows bytes from a pipe. Any thread may call it, at any rate: output that comes faster than it
 * can be shown loses its older part, as it would from the scrollback. */
void tl_console_write(TlConsole *self, const char *bytes, gsize length);

/* Connects a new pseudo-terminal. Returns its master side, which stays open until the next call,
 * or -1. */
int tl_console_open_terminal(TlConsole *self, GError **error);

/* `offers_error` adds a button for the action "project.show-error". */
void tl_console_conclude(TlConsole *self, TlVerdict verdict, const char *message,
                         gboolean offers_error);
