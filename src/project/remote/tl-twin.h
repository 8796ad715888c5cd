/* A build folder and its twin on a host. The build's own code works on the folder here; pushing
 * repeats its changes there, and pulling shows here what commands made there. */
#pragma once

#include "tl-ledger.h"

typedef struct {
    TlSession *session;
    const TlDialogue *dialogue;
    char *here;
    char *there;
    char *data_folder; /* there, for large data; NULL if the host sees our files */

    char *ledger_file;
    TlLedger *ledger;
    gint64 clock_offset; /* from our clock to that of the host's files, in nanoseconds */
} TlTwin;

/* The mirror's record of the copy, which is of no use there. */
#define TL_TWIN_LEFT_OUT "manifest"

/* Both start empty unless the twin is the one that this folder last agreed with. It then pulls.
 * `session` and `dialogue` must outlive it. */
TlTwin *tl_twin_open(TlSession *session, const TlDialogue *dialogue, const char *here,
                     const char *there, const char *data_folder, GCancellable *cancellable,
                     GError **error);
void tl_twin_free(TlTwin *self);

gboolean tl_twin_push(TlTwin *self, GCancellable *cancellable, GError **error);
gboolean tl_twin_pull(TlTwin *self, GCancellable *cancellable, GError **error);

/* Replaces the paths of the folder, and of Tautline's own files, by the host's. */
void tl_twin_translate(const TlTwin *self, GString *text);
void tl_twin_translate_back(const TlTwin *self, GString *text);

/* For pushing and pulling: what the twin holds now. It also sets the clock's offset. */
GPtrArray *tl_twin_list(TlTwin *self, GCancellable *cancellable, GError **error);
/* Whether a file may name the folder, so that it is translated on its way. */
gboolean tl_twin_is_build_text(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTwin, tl_twin_free)
