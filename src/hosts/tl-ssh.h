/* How the user's own ssh is called, and what its failures mean. */
#pragma once

#include "tl-command.h"

/* A project file may come from anyone, so a destination is only ever a user, a host and a port. */
gboolean tl_ssh_check_destination(const char *destination, GError **error);

/* The folder for shared connections, which only the user can enter. */
char *tl_ssh_make_private_folder(GError **error);

/* Runs a shell there that reads its commands from standard input. */
TlCommand *tl_ssh_new_command(const char *destination, const char *private_folder);

/* Sets `error` from what ssh printed when it could not connect. */
void tl_ssh_explain(const char *host, const char *destination, const char *messages,
                    GError **error);
