#include "tl-line-map.h"

struct TlLineMap {
    GArray *origins;
};

TlLineMap *tl_line_map_new(guint32 n_lines) {
    TlLineMap *self = g_rc_box_new(TlLineMap);

    self->origins = g_array_sized_new(FALSE, FALSE, sizeof(guint32), n_lines);
    tl_line_map_reset(self, n_lines);
    return self;
}

TlLineMap *tl_line_map_ref(TlLineMap *self) {
    return g_rc_box_acquire(self);
}

static void clear_map(gpointer data) {
    g_array_unref(((TlLineMap *)data)->origins);
}

void tl_line_map_unref(TlLineMap *self) {
    g_rc_box_release_full(self, clear_map);
}

void tl_line_map_reset(TlLineMap *self, guint32 n_lines) {
    g_array_set_size(self->origins, n_lines);
    for (guint32 i = 0; i < n_lines; i++)
        g_array_index(self->origins, guint32, i) = i + 1;
}

void tl_line_map_splice(TlLineMap *self, guint32 line, guint32 n_removed, guint32 n_added) {
    g_autofree guint32 *added = g_new0(guint32, n_added);

    g_array_remove_range(self->origins, line - 1, n_removed);
    g_array_insert_vals(self->origins, line - 1, added, n_added);
}

guint32 tl_line_map_get_origin(const TlLineMap *self, guint32 line) {
    if (line == 0 || line > self->origins->len)
        return 0;
    return g_array_index(self->origins, guint32, line - 1);
}

guint32 tl_line_map_find_nearest(const TlLineMap *self, guint32 origin) {
    guint32 line = 1;

    if (origin > 0 && tl_line_map_get_origin(self, origin) == origin)
        return origin;
    while (line < self->origins->len && tl_line_map_get_origin(self, line) < origin)
        line++;
    return line;
}
