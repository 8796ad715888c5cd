/* Takes a session from starting ssh to its agent's first packet; start-agent.sh is the other side.
 */
#pragma once

#include "tl-session.h"

/* Sets the session's process, conduit and folders. */
gboolean tl_login(TlSession *session, const TlAddress *address, const TlDialogue *dialogue,
                  GCancellable *cancellable, GError **error);
