#include "tl-version.h"

#include "tl-text.h"

TlVersion *tl_version_new(GBytes *bytes, const char *charset) {
    TlVersion *self = g_new(TlVersion, 1);
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    gsize next = 0;

    *self = (TlVersion){g_bytes_ref(bytes), charset, g_array_new(FALSE, FALSE, sizeof(gsize))};
    g_array_append_val(self->line_starts, next);
    for (next = 1; next <= size; next++)
        if (text[next - 1] == '\n' ||
            (text[next - 1] == '\r' && (next == size || text[next] != '\n')))
            g_array_append_val(self->line_starts, next);
    return self;
}

void tl_version_free(TlVersion *self) {
    g_bytes_unref(self->bytes);
    g_array_unref(self->line_starts);
    g_free(self);
}

static char *dup_start_of_line(const TlVersion *self, guint32 line, gsize most_bytes) {
    gsize end = 0;
    const char *text = g_bytes_get_data(self->bytes, &end);

    if (line == 0 || line > self->line_starts->len || end == 0)
        return g_strdup("");

    const gsize start = g_array_index(self->line_starts, gsize, line - 1);
    if (line < self->line_starts->len)
        end = g_array_index(self->line_starts, gsize, line);
    while (end > start && (text[end - 1] == '\n' || text[end - 1] == '\r'))
        end--;

    const gssize length = (gssize)MIN(end - start, most_bytes);
    g_autofree char *utf8 =
        g_str_equal(self->charset, "UTF-8")
            ? g_utf8_make_valid(text + start, length)
            : g_convert(text + start, length, "UTF-8", self->charset, NULL, NULL, NULL);
    if (utf8 == NULL)
        return g_strdup("");
    if (line == 1 && g_str_has_prefix(utf8, TL_BYTE_ORDER_MARK))
        return g_strdup(utf8 + strlen(TL_BYTE_ORDER_MARK));
    return g_steal_pointer(&utf8);
}

char *tl_version_dup_line(const TlVersion *self, guint32 line) {
    return dup_start_of_line(self, line, G_MAXSIZE);
}

int tl_version_count_characters(const TlVersion *self, guint32 line, guint32 column) {
    g_autofree char *before = dup_start_of_line(self, line, MAX(column, 1) - 1);
    return (int)g_utf8_strlen(before, -1);
}
