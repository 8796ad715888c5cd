/* The TlHost of a host that a project names: it builds through a session, in a twin of the build
 * folder. */
#pragma once

#include "tl-host-settings.h"
#include "tl-host.h"
#include "tl-twin.h"

typedef struct {
    TlHost host;
    TlHostSettings *settings;
    TlDialogue dialogue;
    TlSession *session;
    TlTwin *twin; /* NULL until a folder is shared */

    char *tag;
    char *signature;
    char *project_home; /* there */
    GPtrArray *on_path; /* the paths in the folders of its PATH */
} TlRemoteHost;

TlRemoteHost *tl_remote_host_connect(const TlHostSettings *settings, const char *project_folder,
                                     const TlDialogue *dialogue, GCancellable *cancellable,
                                     GError **error);
void tl_remote_host_free(TlRemoteHost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlRemoteHost, tl_remote_host_free)
