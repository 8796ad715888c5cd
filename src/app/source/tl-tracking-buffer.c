#include "tl-tracking-buffer.h"

#include "tl-line-edit.h"

#include <adwaita.h>

enum {
    MOST_VERSIONS = 16
};

typedef struct {
    GBytes *bytes;
    TlLineMap *lines;
} Version;

struct _TlTrackingBuffer {
    GtkSourceBuffer parent_instance;

    GArray *versions;        /* the one in longest disuse first */
    GtkTextMark *code_start; /* of the line that was last typed in front of */
    gboolean has_code_start;
};

G_DEFINE_FINAL_TYPE(TlTrackingBuffer, tl_tracking_buffer, GTK_SOURCE_TYPE_BUFFER)

static void clear_version(gpointer data) {
    const Version *version = data;
    g_bytes_unref(version->bytes);
    tl_line_map_unref(version->lines);
}

static void splice(TlTrackingBuffer *self, int line_index, int n_removed, int n_added) {
    for (guint i = 0; i < self->versions->len; i++)
        tl_line_map_splice(g_array_index(self->versions, Version, i).lines, line_index + 1,
                           n_removed, n_added);
}

static gboolean is_in_indentation(const GtkTextIter *place) {
    GtkTextIter at = *place;

    while (!gtk_text_iter_starts_line(&at)) {
        gtk_text_iter_backward_char(&at);
        if (!g_unichar_isspace(gtk_text_iter_get_char(&at)))
            return FALSE;
    }
    return TRUE;
}

/* A line is where its code starts, so it moves down when a new one is typed in front of it. */
static gboolean track_code_start(TlTrackingBuffer *self, const GtkTextIter *place) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    GtkTextIter start = *place;

    if (self->has_code_start) {
        gtk_text_buffer_get_iter_at_mark(buffer, &start, self->code_start);
        if (gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(place))
            return gtk_text_iter_compare(place, &start) <= 0 || is_in_indentation(place);
    }
    if (!is_in_indentation(place))
        return FALSE;

    start = *place;
    while (!gtk_text_iter_ends_line(&start) && g_unichar_isspace(gtk_text_iter_get_char(&start)))
        gtk_text_iter_forward_char(&start);
    if (self->code_start == NULL)
        self->code_start = gtk_text_buffer_create_mark(buffer, NULL, &start, FALSE);
    gtk_text_buffer_move_mark(buffer, self->code_start, &start);
    self->has_code_start = TRUE;
    return TRUE;
}

static void tl_tracking_buffer_insert_text(GtkTextBuffer *buffer, GtkTextIter *place,
                                           const char *text, int length) {
    const int line =
        gtk_text_iter_get_line(place) + !track_code_start(TL_TRACKING_BUFFER(buffer), place);
    const int before = gtk_text_buffer_get_line_count(buffer);

    GTK_TEXT_BUFFER_CLASS(tl_tracking_buffer_parent_class)
        ->insert_text(buffer, place, text, length);
    const int n_added = gtk_text_buffer_get_line_count(buffer) - before;
    if (n_added > 0)
        splice(TL_TRACKING_BUFFER(buffer), line, 0, n_added);
}

static void tl_tracking_buffer_delete_range(GtkTextBuffer *buffer, GtkTextIter *start,
                                            GtkTextIter *end) {
    TlTrackingBuffer *self = TL_TRACKING_BUFFER(buffer);
    const int line = gtk_text_iter_get_line(start);
    const int n_joined = gtk_text_iter_get_line(end) - line;
    const gboolean first_remains = !is_in_indentation(start);
    const gboolean last_remains =
        is_in_indentation(end) || (n_joined == 0 && !gtk_text_iter_ends_line(end));
    const int before = gtk_text_buffer_get_line_count(buffer);

    GTK_TEXT_BUFFER_CLASS(tl_tracking_buffer_parent_class)->delete_range(buffer, start, end);
    const int n_removed = MAX(before - gtk_text_buffer_get_line_count(buffer), 0);
    self->has_code_start &= n_joined == 0;
    if (first_remains)
        splice(self, line + 1, n_removed, 0);
    else if (last_remains)
        splice(self, line, n_removed, 0);
    else
        splice(self, line, n_removed + 1, 1);
}

static void follow_theme(TlTrackingBuffer *self) {
    const gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   is_dark ? "Adwaita-dark" : "Adwaita"));
}

static void tl_tracking_buffer_finalize(GObject *object) {
    g_array_unref(TL_TRACKING_BUFFER(object)->versions);
    G_OBJECT_CLASS(tl_tracking_buffer_parent_class)->finalize(object);
}

static void tl_tracking_buffer_class_init(TlTrackingBufferClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_tracking_buffer_finalize;
    GTK_TEXT_BUFFER_CLASS(klass)->insert_text = tl_tracking_buffer_insert_text;
    GTK_TEXT_BUFFER_CLASS(klass)->delete_range = tl_tracking_buffer_delete_range;
}

static void tl_tracking_buffer_init(TlTrackingBuffer *self) {
    self->versions = g_array_new(FALSE, FALSE, sizeof(Version));
    g_array_set_clear_func(self->versions, clear_version);
}

static GtkSourceLanguage *guess_language(const char *path) {
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
    g_autofree char *name = g_filename_display_basename(path);

    /* C++ also names its headers so, or gives them no ending, and its rules suit C too. */
    if (g_str_has_suffix(name, ".h") || g_str_has_suffix(name, ".tcc") ||
        strstr(path, "/include/c++/") != NULL)
        return gtk_source_language_manager_get_language(languages, "cpp");
    return gtk_source_language_manager_guess_language(languages, name, NULL);
}

TlTrackingBuffer *tl_tracking_buffer_new(const char *path) {
    TlTrackingBuffer *self = g_object_new(TL_TYPE_TRACKING_BUFFER, "language", guess_language(path),
                                          "implicit-trailing-newline", FALSE, NULL);

    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_theme), self, G_CONNECT_SWAPPED);
    follow_theme(self);
    return self;
}

void tl_tracking_buffer_start_over(TlTrackingBuffer *self, const char *utf8) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    const int line = gtk_text_iter_get_line(&cursor);

    g_array_set_size(self->versions, 0);
    gtk_text_buffer_begin_irreversible_action(buffer);
    gtk_text_buffer_set_text(buffer, utf8, -1);
    gtk_text_buffer_end_irreversible_action(buffer);
    gtk_text_buffer_get_iter_at_line(buffer, &cursor, line);
    gtk_text_buffer_place_cursor(buffer, &cursor);
}

void tl_tracking_buffer_change_to(TlTrackingBuffer *self, const char *utf8) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    g_autofree char *old = NULL;
    gsize head = 0;
    GtkTextIter start;
    GtkTextIter end;

    g_object_get(self, "text", &old, NULL);
    for (gsize i = 0; old[i] != '\0' && old[i] == utf8[i]; i++)
        if (old[i] == '\n')
            head = i + 1;

    gsize old_end = strlen(old);
    gsize new_end = strlen(utf8);
    for (gsize i = old_end, j = new_end; i >= head && j >= head; i--, j--) {
        if ((i == head || old[i - 1] == '\n') && (j == head || utf8[j - 1] == '\n')) {
            old_end = i;
            new_end = j;
        }
        if (i == head || j == head || old[i - 1] != utf8[j - 1])
            break;
    }

    const int offset = (int)g_utf8_strlen(old, (gssize)head);
    gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
    gtk_text_buffer_get_iter_at_offset(buffer, &end, (int)g_utf8_strlen(old, (gssize)old_end));
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, utf8 + head, (int)(new_end - head));
    gtk_text_buffer_end_user_action(buffer);
    gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
    gtk_text_buffer_place_cursor(buffer, &start);
}

GBytes *tl_tracking_buffer_get_version(TlTrackingBuffer *self, guint age) {
    const guint count = self->versions->len;
    return age < count ? g_array_index(self->versions, Version, count - 1 - age).bytes : NULL;
}

TlLineMap *tl_tracking_buffer_find_lines(TlTrackingBuffer *self, GBytes *version) {
    for (guint i = self->versions->len; version != NULL && i-- > 0;) {
        const Version known = g_array_index(self->versions, Version, i);
        if (known.bytes != version && !g_bytes_equal(known.bytes, version))
            continue;

        /* With the caller's copy, the next question needs no comparison. */
        const Version kept = {g_bytes_ref(version), tl_line_map_ref(known.lines)};
        g_array_remove_index(self->versions, i);
        g_array_append_val(self->versions, kept);
        return kept.lines;
    }
    return NULL;
}

void tl_tracking_buffer_remember(TlTrackingBuffer *self, GBytes *version) {
    const guint32 n_lines = gtk_text_buffer_get_line_count(GTK_TEXT_BUFFER(self));
    TlLineMap *lines = tl_tracking_buffer_find_lines(self, version);

    if (lines != NULL) {
        tl_line_map_reset(lines, n_lines);
        return;
    }

    const Version added = {g_bytes_ref(version), tl_line_map_new(n_lines)};
    if (self->versions->len == MOST_VERSIONS)
        g_array_remove_index(self->versions, 0);
    g_array_append_val(self->versions, added);
}

static GtkTextIter get_line_start(TlTrackingBuffer *self, guint32 line) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    GtkTextIter start;

    gtk_text_buffer_get_iter_at_line(
        buffer, &start, (int)CLAMP(line, 1, (guint32)gtk_text_buffer_get_line_count(buffer)) - 1);
    return start;
}

GtkTextIter tl_tracking_buffer_get_code_start(TlTrackingBuffer *self, guint32 line) {
    GtkTextIter place = get_line_start(self, line);

    while (!gtk_text_iter_ends_line(&place) && g_unichar_isspace(gtk_text_iter_get_char(&place)))
        gtk_text_iter_forward_char(&place);
    return place;
}

char *tl_tracking_buffer_dup_line(TlTrackingBuffer *self, guint32 line) {
    const GtkTextIter start = get_line_start(self, line);
    GtkTextIter end = start;

    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    return gtk_text_iter_get_slice(&start, &end);
}

gboolean tl_tracking_buffer_locate(TlTrackingBuffer *self, const TlVersion *version, guint32 line,
                                   guint32 column, GtkTextIter *place) {
    const TlLineMap *lines = tl_tracking_buffer_find_lines(self, version->bytes);
    const guint32 now = lines != NULL ? tl_line_map_find_nearest(lines, line) : line;

    *place = tl_tracking_buffer_get_code_start(self, now);
    if (lines == NULL || tl_line_map_get_origin(lines, now) != line)
        return FALSE;
    if (column == 0)
        return TRUE;

    g_autofree char *old_line = tl_version_dup_line(version, line);
    g_autofree char *new_line = tl_tracking_buffer_dup_line(self, now);
    const TlLineEdit edit = tl_line_edit_between(old_line, new_line);
    const int offset =
        tl_line_edit_move(&edit, tl_version_count_characters(version, line, column), 1);

    if (offset >= 0)
        gtk_text_iter_set_line_offset(place, offset);
    return offset >= 0;
}

void tl_tracking_buffer_remove_tag(TlTrackingBuffer *self, GtkTextTag *tag) {
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self), &start, &end);
    gtk_text_buffer_remove_tag(GTK_TEXT_BUFFER(self), tag, &start, &end);
}
