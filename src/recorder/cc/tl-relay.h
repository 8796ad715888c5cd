/* A compiler names files from its own folder, which a build's output need not show. */
#pragma once

/* Runs the compiler, and passes on its messages in one piece, between two lines that name the
 * folder. A silent compiler stays silent. Returns the status to exit with, or -1 with errno set. */
int tl_relay_run(const char *compiler, char *const *argv);
