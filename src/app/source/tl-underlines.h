/* The places in a text that a compiler has complained of. They move with edits. */
#pragma once

#include "tl-diagnostics.h"
#include "tl-tracking-buffer.h"

typedef struct {
    const char *file;
    guint32 line;   /* from 1 */
    guint32 column; /* in bytes from 1; 0 stands for the whole line */
    TlSeverity severity;
    const char *message;
} TlSourceDiagnostic;

typedef struct TlUnderlines TlUnderlines;

/* `buffer` must outlive it. */
TlUnderlines *tl_underlines_new(TlTrackingBuffer *buffer);
void tl_underlines_free(TlUnderlines *self);

void tl_underlines_clear(TlUnderlines *self);
/* The place of `diagnostic` is one of `version`. */
void tl_underlines_add(TlUnderlines *self, const TlVersion *version,
                       const TlSourceDiagnostic *diagnostic);

/* Underlines one more place for the user to see, in the stead of the last, and returns it. One
 * that was added before is found where it has moved to. */
GtkTextIter tl_underlines_point_at(TlUnderlines *self, const TlVersion *version, guint32 line,
                                   guint32 column);

/* The messages about a character, one a line; NULL if there is none. */
char *tl_underlines_describe(const TlUnderlines *self, const GtkTextIter *place);
