/* A login to a host, with Tautline's agent running there. Sessions share one ssh connection. Calls
 * block, paths are the host's, and one thread uses a session at a time. */
#pragma once

#include "tl-conduit.h"
#include "tl-process.h"
#include "tl-prompter.h"

/* No string is NULL. */
typedef struct {
    const char *name;        /* for messages */
    const char *destination; /* for ssh; "" is this machine */
    const char *folder;      /* "" is the home folder; ~ or a $VARIABLE may begin it */
    const char *scratch;     /* for jobs; "" is the same as `folder` */
    const char *setup;       /* shell commands */
} TlAddress;

typedef struct {
    char *name;
    char *root;    /* Tautline's own folder in the address's `folder` */
    char *scratch; /* the same in its `scratch` */
    char *kit;     /* holds the recorder and tautline-cc */
    GStrv environment;
    guint n_processors;
    TlConduit *conduit;
    GSubprocess *process;
} TlSession;

/* Builds the kit there if it is missing or differs from ours. */
TlSession *tl_session_open(const TlAddress *address, const TlDialogue *dialogue,
                           GCancellable *cancellable, GError **error);
void tl_session_free(TlSession *self);

/* Sends a request that ends in a command. `first` ends with NULL. */
void tl_session_put_command(TlSession *self, TlWireType type, const char *const *first,
                            const TlCommand *command);
/* Sets `error` from the TL_WIRE_FAILED that answered such a request, and returns FALSE. */
gboolean tl_session_fail_to_start(const TlSession *self, const TlCommand *command,
                                  const TlPacket *failure, GError **error);

/* As tl_process_run() with a callback. The command is ended if the connection is lost. */
gboolean tl_session_run(TlSession *self, const TlCommand *command, const TlStreams *streams,
                        GCancellable *cancellable, TlExit *exit, GError **error);
/* The output of a command that must succeed, as UTF-8. If it fails, the error quotes it. */
char *tl_session_capture(TlSession *self, const TlCommand *command, GCancellable *cancellable,
                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlSession, tl_session_free)
