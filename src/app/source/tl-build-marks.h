/* The diagnostics of the last build, kept for the files that are opened after it. */
#pragma once

#include "tl-document.h"

typedef struct TlBuildMarks TlBuildMarks;

/* Copies the diagnostics that have a file and a line. */
TlBuildMarks *tl_build_marks_new(const TlSourceDiagnostic *diagnostics, gsize count);
void tl_build_marks_free(TlBuildMarks *self);

/* Replaces the underlines of a document. A file that has changed since the build gets none. */
void tl_build_marks_apply(const TlBuildMarks *self, TlDocument *document);
