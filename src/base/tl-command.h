/* What to start: arguments, changes to the environment, and a working folder. */
#pragma once

#include <glib.h>

typedef struct {
    char **argv;
    char **environment; /* NAME=VALUE, set on top of the inherited environment; may be NULL */
    char *folder;       /* NULL: the current one */
} TlCommand;

TlCommand *tl_command_new(const char *const *argv, const char *folder);
TlCommand *tl_command_copy(const TlCommand *self);
void tl_command_free(TlCommand *self);

void tl_command_setenv(TlCommand *self, const char *name, const char *value);

/* The value that the process will see: the command's own, or else the inherited one. */
const char *tl_command_getenv(const TlCommand *self, const char *name);

/* Adds an item to a list with colons, such as PATH. `inherited` is the environment in which the
 * command will start, or NULL for ours. */
void tl_command_extend_list(TlCommand *self, char **inherited, const char *name, const char *item,
                            gboolean as_first);

/* The program's absolute path, found as execvp would find it, or an error that says why not. */
char *tl_command_find_program(const TlCommand *self, GError **error);

/* Arguments as a shell would need them, quoted only where necessary. */
char *tl_command_join(const char *const *argv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlCommand, tl_command_free)
