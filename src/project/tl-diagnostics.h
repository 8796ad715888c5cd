/* An error or warning in a build's output. */
#pragma once

#include <glib.h>

typedef enum {
    TL_SEVERITY_NOTE,
    TL_SEVERITY_WARNING,
    TL_SEVERITY_ERROR,
} TlSeverity;

/* Counted by reference. It never changes once it is in a list, so any thread may use it. */
typedef struct {
    char *file;           /* absolute, among the user's sources; NULL if the message names none */
    guint line;           /* 0 if unknown */
    guint column;         /* in bytes from 1; 0 if unknown */
    guint printed_column; /* as its tool counts */
    TlSeverity severity;
    gboolean is_users; /* the place is the project's, and no mere #include */
    char *message;
    GPtrArray *notes; /* of TlDiagnostic: its notes, and how its template or header was reached */
} TlDiagnostic;

/* With no place and no notes. */
TlDiagnostic *tl_diagnostic_new(TlSeverity severity, const char *message);
TlDiagnostic *tl_diagnostic_ref(TlDiagnostic *self);
void tl_diagnostic_unref(TlDiagnostic *self);

/* Where the user can mend it: itself, or for one in a library's header, the note that names the
 * project's line which led there. */
const TlDiagnostic *tl_diagnostic_get_origin(const TlDiagnostic *self);

/* An empty list, which owns a reference to each TlDiagnostic in it. */
GPtrArray *tl_diagnostics_new(void);
guint tl_diagnostics_count(const GPtrArray *diagnostics, TlSeverity severity);

/* "note", "warning" or "error". */
const char *tl_severity_get_id(TlSeverity severity);

/* The link to its place that highlighted output carries. It must have a file. */
char *tl_diagnostic_dup_link(const TlDiagnostic *self);
/* The diagnostic or note of the list that has this link, or else a new one at its place. NULL if
 * it is some other link. */
TlDiagnostic *tl_diagnostics_follow_link(const GPtrArray *diagnostics, const char *link);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDiagnostic, tl_diagnostic_unref)
