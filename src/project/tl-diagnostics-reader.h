/* Gathers the lines of a build's output into diagnostics, as they come, in bounded memory. */
#pragma once

#include "tl-message-forms.h"

enum {
    TL_MOST_DIAGNOSTICS = 5000, /* errors, and as many warnings */
    TL_MOST_NOTES = 100,        /* of each */
};

typedef struct TlDiagnosticsReader TlDiagnosticsReader;

/* The copy of the user's /a/b is `copy_root`/a/b. */
TlDiagnosticsReader *tl_diagnostics_reader_new(const char *copy_root);
void tl_diagnostics_reader_free(TlDiagnosticsReader *self);

/* A command starts in `folder`. A build tool's own messages may count from `source` instead. */
void tl_diagnostics_reader_begin(TlDiagnosticsReader *self, const char *source, const char *folder);

/* Takes a line without its break and colours, and says what it was. If it names a file, `place`
 * is set, until the next call; otherwise it is NULL. */
TlMessageLine tl_diagnostics_reader_add(TlDiagnosticsReader *self, const char *text,
                                        const TlDiagnostic **place);
/* The command has ended, so no more notes will come. */
void tl_diagnostics_reader_end(TlDiagnosticsReader *self);

/* Before a second attempt. Warnings stay, because what has been compiled is not compiled again. */
void tl_diagnostics_reader_drop_errors(TlDiagnosticsReader *self);

/* Of TlDiagnostic, in order and without repeats. */
GPtrArray *tl_diagnostics_reader_get_list(const TlDiagnosticsReader *self);
/* Whether there were more than are listed. */
gboolean tl_diagnostics_reader_is_over_limit(const TlDiagnosticsReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDiagnosticsReader, tl_diagnostics_reader_free)
