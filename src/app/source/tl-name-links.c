#include "tl-name-links.h"

#include "tl-line-edit.h"

static gboolean is_marked(const TlOccurrence *occurrence, const TlSymbol *symbol) {
    return symbol != NULL && symbol->kind != TL_SYMBOL_FIELD &&
           (occurrence->role == TL_OCCURS_AS_CALL || occurrence->role == TL_OCCURS_AS_USE);
}

static void add_link(TlNameLinks *self, const TlOccurrence *occurrence) {
    const TlSymbol *symbol = tl_index_get_symbol(self->index, occurrence->symbol);
    const int start =
        tl_version_count_characters(self->version, occurrence->line, occurrence->column);
    const int end = tl_version_count_characters(self->version, occurrence->line,
                                                occurrence->column + occurrence->length);
    const TlNameLink link = {*occurrence, start, end - start, symbol == NULL,
                             .is_marked = is_marked(occurrence, symbol)};

    if (end > start)
        g_array_append_val(self->all, link);
}

TlNameLinks *tl_name_links_new(TlIndex *index, const char *file, TlVersion *version) {
    TlNameLinks *self = g_new(TlNameLinks, 1);
    g_autoptr(GArray) occurrences = tl_index_list_occurrences(index, file);

    *self =
        (TlNameLinks){tl_index_ref(index), version, g_array_new(FALSE, FALSE, sizeof(TlNameLink)),
                      tl_index_list_definitions(index, file)};
    for (guint i = 0; i < occurrences->len; i++)
        add_link(self, &g_array_index(occurrences, TlOccurrence, i));
    return self;
}

void tl_name_links_free(TlNameLinks *self) {
    g_ptr_array_unref(self->definitions);
    g_array_unref(self->all);
    tl_version_free(self->version);
    tl_index_unref(self->index);
    g_free(self);
}

GBytes *tl_name_links_find_indexed(TlIndex *index, const char *file, TlTrackingBuffer *buffer) {
    GBytes *bytes = NULL;

    for (guint age = 0; (bytes = tl_tracking_buffer_get_version(buffer, age)) != NULL; age++)
        if (tl_index_has_text(index, file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)))
            break;
    return bytes;
}

static guint count_links_before(const TlNameLinks *self, guint32 line) {
    guint low = 0;
    guint high = self->all->len;

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(self->all, TlNameLink, middle).occurrence.line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

GArray *tl_name_links_list_in_line(const TlNameLinks *self, TlTrackingBuffer *buffer,
                                   guint32 line) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(TlNameLink));
    const TlLineMap *lines = tl_tracking_buffer_find_lines(buffer, self->version->bytes);
    const guint32 origin = lines != NULL ? tl_line_map_get_origin(lines, line) : 0;
    const guint first = count_links_before(self, origin);
    const guint end = count_links_before(self, origin + 1);

    if (origin == 0 || first == end)
        return found;

    g_autofree char *old_line = tl_version_dup_line(self->version, origin);
    g_autofree char *new_line = tl_tracking_buffer_dup_line(buffer, line);
    const TlLineEdit edit = tl_line_edit_between(old_line, new_line);
    for (guint i = first; i < end; i++) {
        TlNameLink link = g_array_index(self->all, TlNameLink, i);
        link.offset = tl_line_edit_move(&edit, link.offset, link.n_characters);
        link.is_in_edited_line = !g_str_equal(old_line, new_line);
        if (link.offset >= 0)
            g_array_append_val(found, link);
    }
    return found;
}

/* That of the line or, for a new one, of the nearest in one direction; 0 if there is none. */
static guint32 find_origin(const TlLineMap *lines, guint32 line, int step, guint32 n_lines) {
    while (line >= 1 && line <= n_lines && tl_line_map_get_origin(lines, line) == 0)
        line += step;
    return tl_line_map_get_origin(lines, line);
}

static gboolean has_body(const TlSymbol *symbol) {
    return tl_symbol_is_callable(symbol) || symbol->kind == TL_SYMBOL_CLASS ||
           symbol->kind == TL_SYMBOL_ENUM;
}

const TlSymbol *tl_name_links_find_enclosing(const TlNameLinks *self, TlTrackingBuffer *buffer,
                                             guint32 line) {
    const TlLineMap *lines = tl_tracking_buffer_find_lines(buffer, self->version->bytes);
    const guint32 n_lines = gtk_text_buffer_get_line_count(GTK_TEXT_BUFFER(buffer));
    const guint32 above = lines != NULL ? find_origin(lines, line, -1, n_lines) : 0;
    const guint32 below = lines != NULL ? find_origin(lines, line, 1, n_lines) : 0;
    const TlSymbol *best = NULL;

    for (guint i = 0; below > 0 && i < self->definitions->len; i++) {
        const TlSymbol *symbol = g_ptr_array_index(self->definitions, i);
        if (has_body(symbol) && symbol->first_line <= above && below <= symbol->last_line &&
            (best == NULL ||
             symbol->last_line - symbol->first_line < best->last_line - best->first_line))
            best = symbol;
    }
    return best;
}

static guint32 measure_distance(const TlSymbol *symbol, guint32 line) {
    if (line < symbol->first_line)
        return symbol->first_line - line;
    return line > symbol->last_line ? line - symbol->last_line : 0;
}

gboolean tl_name_links_find_extent(const TlNameLinks *self, TlTrackingBuffer *buffer,
                                   TlSymbolId symbol, guint32 near, guint32 *first, guint32 *last) {
    const TlLineMap *lines = tl_tracking_buffer_find_lines(buffer, self->version->bytes);
    const guint32 origin = lines != NULL ? find_origin(lines, near, -1, near) : 0;
    const TlSymbol *best = NULL;

    for (guint i = 0; lines != NULL && i < self->definitions->len; i++) {
        const TlSymbol *definition = g_ptr_array_index(self->definitions, i);
        if (definition->id == symbol && definition->kind != TL_SYMBOL_FILE &&
            (best == NULL || measure_distance(definition, origin) < measure_distance(best, origin)))
            best = definition;
    }
    if (best == NULL)
        return FALSE;

    *first = tl_line_map_find_nearest(lines, best->first_line);
    *last = tl_line_map_find_nearest(lines, best->last_line);
    *last -= tl_line_map_get_origin(lines, *last) > best->last_line;

    const guint32 start = tl_line_map_get_origin(lines, *first);
    return start >= best->first_line && start <= best->last_line;
}
