#include "tl-diagnostics.h"

TlDiagnostic *tl_diagnostic_new(TlSeverity severity, const char *message) {
    TlDiagnostic *self = g_atomic_rc_box_new0(TlDiagnostic);

    self->severity = severity;
    self->message = g_utf8_make_valid(message, -1);
    self->notes = tl_diagnostics_new();
    return self;
}

TlDiagnostic *tl_diagnostic_ref(TlDiagnostic *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_diagnostic(gpointer data) {
    TlDiagnostic *self = data;

    g_free(self->file);
    g_free(self->message);
    g_ptr_array_unref(self->notes);
}

void tl_diagnostic_unref(TlDiagnostic *self) {
    g_atomic_rc_box_release_full(self, clear_diagnostic);
}

const TlDiagnostic *tl_diagnostic_get_origin(const TlDiagnostic *self) {
    for (guint i = 0; !self->is_users && i < self->notes->len; i++) {
        const TlDiagnostic *note = self->notes->pdata[i];
        if (note->is_users)
            return note;
    }
    return self;
}

GPtrArray *tl_diagnostics_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)tl_diagnostic_unref);
}

guint tl_diagnostics_count(const GPtrArray *diagnostics, TlSeverity severity) {
    guint count = 0;

    for (guint i = 0; i < diagnostics->len; i++)
        count += ((const TlDiagnostic *)diagnostics->pdata[i])->severity == severity;
    return count;
}

const char *tl_severity_get_id(TlSeverity severity) {
    static const char *const ids[] = {[TL_SEVERITY_NOTE] = "note",
                                      [TL_SEVERITY_WARNING] = "warning",
                                      [TL_SEVERITY_ERROR] = "error"};
    return ids[severity];
}

char *tl_diagnostic_dup_link(const TlDiagnostic *self) {
    g_autofree char *path = g_uri_escape_string(self->file, "/", FALSE);
    return g_strdup_printf("file://%s#%u:%u", path, self->line, self->printed_column);
}

static TlDiagnostic *find_place(const GPtrArray *diagnostics, const TlDiagnostic *place) {
    for (guint i = 0; i < diagnostics->len; i++) {
        TlDiagnostic *other = diagnostics->pdata[i];
        if (other->line == place->line && other->printed_column == place->printed_column &&
            g_strcmp0(other->file, place->file) == 0)
            return other;
    }
    return NULL;
}

TlDiagnostic *tl_diagnostics_follow_link(const GPtrArray *diagnostics, const char *link) {
    g_autoptr(GUri) uri = g_uri_parse(link, G_URI_FLAGS_NONE, NULL);
    if (uri == NULL || !g_str_equal(g_uri_get_scheme(uri), "file") ||
        g_uri_get_fragment(uri) == NULL)
        return NULL;

    g_autoptr(TlDiagnostic) place = tl_diagnostic_new(TL_SEVERITY_NOTE, "");
    char *rest;
    place->file = g_strdup(g_uri_get_path(uri));
    place->line = (guint)g_ascii_strtoull(g_uri_get_fragment(uri), &rest, 10);
    place->printed_column = *rest == ':' ? (guint)g_ascii_strtoull(rest + 1, NULL, 10) : 0;
    place->column = place->printed_column;

    TlDiagnostic *found = find_place(diagnostics, place);
    for (guint i = 0; found == NULL && i < diagnostics->len; i++)
        found = find_place(((const TlDiagnostic *)diagnostics->pdata[i])->notes, place);
    return tl_diagnostic_ref(found != NULL ? found : place);
}
