#include "tl-build-marks.h"

struct TlBuildMarks {
    GArray *diagnostics;
    GStringChunk *strings;
    gint64 made; /* seconds since 1970 */
};

TlBuildMarks *tl_build_marks_new(const TlSourceDiagnostic *diagnostics, gsize count) {
    TlBuildMarks *self = g_new(TlBuildMarks, 1);

    *self = (TlBuildMarks){g_array_new(FALSE, FALSE, sizeof(TlSourceDiagnostic)),
                           g_string_chunk_new(4096), g_get_real_time() / G_USEC_PER_SEC};
    for (gsize i = 0; i < count; i++) {
        TlSourceDiagnostic copy = diagnostics[i];
        if (copy.file == NULL || copy.line == 0)
            continue;
        copy.file = g_string_chunk_insert_const(self->strings, copy.file);
        copy.message = g_string_chunk_insert_const(self->strings, copy.message);
        g_array_append_val(self->diagnostics, copy);
    }
    return self;
}

void tl_build_marks_free(TlBuildMarks *self) {
    g_array_unref(self->diagnostics);
    g_string_chunk_free(self->strings);
    g_free(self);
}

void tl_build_marks_apply(const TlBuildMarks *self, TlDocument *document) {
    const TlDocumentStatus *status = tl_document_get_status(document);
    g_autoptr(TlVersion) version = NULL;

    tl_underlines_clear(tl_document_get_underlines(document));
    if (status->bytes == NULL || status->modified > self->made)
        return;
    for (guint i = 0; i < self->diagnostics->len; i++) {
        const TlSourceDiagnostic *diagnostic =
            &g_array_index(self->diagnostics, TlSourceDiagnostic, i);
        if (!g_str_equal(diagnostic->file, tl_document_get_path(document)))
            continue;
        if (version == NULL)
            version = tl_version_new(status->bytes, status->charset);
        tl_underlines_add(tl_document_get_underlines(document), version, diagnostic);
    }
}
