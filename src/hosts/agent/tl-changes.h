/* Changes to the host's files. None can reach outside Tautline's own folders. */
#pragma once

#include "tl-channel.h"

/* Real paths, ending with NULL. They must outlive every change. */
void tl_changes_allow(char *const *folders);

/* Carries out a request from TL_WIRE_MAKE_FOLDER to TL_WIRE_SYNC, or one with data. */
void tl_changes_apply(const TlRequest *request);
