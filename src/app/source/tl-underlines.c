#include "tl-underlines.h"

#include "tl-line-edit.h"

/* Marks slow a text down, and one mistake in a template can cause thousands of messages. */
enum {
    MOST_UNDERLINES = 1000,
    MOST_MESSAGES_AT_ONCE = 5
};

typedef struct {
    guint32 line;
    guint32 column;
    char *message;
    GtkTextMark *start;
    GtkTextMark *end;
} Underline;

struct TlUnderlines {
    GtkTextBuffer *buffer;
    GArray *all;
    GtkTextTag *pointed;
    GtkTextTag *tags[TL_SEVERITY_ERROR + 1];
};

static void clear_underline(gpointer data) {
    Underline *underline = data;
    GtkTextBuffer *buffer = gtk_text_mark_get_buffer(underline->start);

    gtk_text_buffer_delete_mark(buffer, underline->start);
    gtk_text_buffer_delete_mark(buffer, underline->end);
    g_free(underline->message);
}

static GtkTextTag *create_tag(GtkTextBuffer *buffer, PangoUnderline style, const char *colour) {
    GdkRGBA rgba;

    gdk_rgba_parse(&rgba, colour);
    return gtk_text_buffer_create_tag(buffer, NULL, "underline", style, "underline-rgba", &rgba,
                                      NULL);
}

TlUnderlines *tl_underlines_new(TlTrackingBuffer *buffer) {
    static const char *const colours[] = {[TL_SEVERITY_NOTE] = "#62a0ea",
                                          [TL_SEVERITY_WARNING] = "#e5a50a",
                                          [TL_SEVERITY_ERROR] = "#ed333b"};
    TlUnderlines *self = g_new0(TlUnderlines, 1);

    self->buffer = GTK_TEXT_BUFFER(buffer);
    self->all = g_array_new(FALSE, FALSE, sizeof(Underline));
    g_array_set_clear_func(self->all, clear_underline);
    /* Where they overlap, the later tag wins. */
    self->pointed = create_tag(self->buffer, PANGO_UNDERLINE_DOUBLE, colours[TL_SEVERITY_NOTE]);
    for (gsize i = 0; i < G_N_ELEMENTS(colours); i++)
        self->tags[i] = create_tag(self->buffer, PANGO_UNDERLINE_ERROR, colours[i]);
    return self;
}

void tl_underlines_free(TlUnderlines *self) {
    g_array_unref(self->all);
    g_free(self);
}

void tl_underlines_clear(TlUnderlines *self) {
    g_array_set_size(self->all, 0);
    tl_tracking_buffer_remove_tag(TL_TRACKING_BUFFER(self->buffer), self->pointed);
    for (gsize i = 0; i < G_N_ELEMENTS(self->tags); i++)
        tl_tracking_buffer_remove_tag(TL_TRACKING_BUFFER(self->buffer), self->tags[i]);
}

/* A name, or else one character, which at the end of a line is the one before. */
static void cover(GtkTextIter *start, GtkTextIter *end, gboolean whole_line) {
    *end = *start;
    while (!gtk_text_iter_ends_line(end) &&
           (whole_line || tl_is_name_character(gtk_text_iter_get_char(end))))
        gtk_text_iter_forward_char(end);
    if (!gtk_text_iter_equal(start, end))
        return;
    if (!gtk_text_iter_ends_line(end))
        gtk_text_iter_forward_char(end);
    else if (!gtk_text_iter_starts_line(start))
        gtk_text_iter_backward_char(start);
}

void tl_underlines_add(TlUnderlines *self, const TlVersion *version,
                       const TlSourceDiagnostic *diagnostic) {
    GtkTextIter start;
    GtkTextIter end;

    if (self->all->len == MOST_UNDERLINES ||
        !tl_tracking_buffer_locate(TL_TRACKING_BUFFER(self->buffer), version, diagnostic->line,
                                   diagnostic->column, &start))
        return;
    cover(&start, &end, diagnostic->column == 0);
    gtk_text_buffer_apply_tag(self->buffer, self->tags[diagnostic->severity], &start, &end);

    const Underline added = {diagnostic->line, diagnostic->column,
                             g_utf8_make_valid(diagnostic->message, -1),
                             gtk_text_buffer_create_mark(self->buffer, NULL, &start, FALSE),
                             gtk_text_buffer_create_mark(self->buffer, NULL, &end, TRUE)};
    g_array_append_val(self->all, added);
}

GtkTextIter tl_underlines_point_at(TlUnderlines *self, const TlVersion *version, guint32 line,
                                   guint32 column) {
    GtkTextIter place;

    tl_tracking_buffer_remove_tag(TL_TRACKING_BUFFER(self->buffer), self->pointed);
    for (guint i = 0; i < self->all->len; i++) {
        const Underline *underline = &g_array_index(self->all, Underline, i);
        if (underline->line == line && underline->column == column) {
            gtk_text_buffer_get_iter_at_mark(self->buffer, &place, underline->start);
            return place;
        }
    }
    if (tl_tracking_buffer_locate(TL_TRACKING_BUFFER(self->buffer), version, line, column,
                                  &place)) {
        GtkTextIter start = place;
        GtkTextIter end;
        cover(&start, &end, column == 0);
        gtk_text_buffer_apply_tag(self->buffer, self->pointed, &start, &end);
    }
    return place;
}

char *tl_underlines_describe(const TlUnderlines *self, const GtkTextIter *place) {
    GString *messages = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < self->all->len && count < MOST_MESSAGES_AT_ONCE; i++) {
        const Underline *underline = &g_array_index(self->all, Underline, i);
        GtkTextIter start;
        GtkTextIter end;

        gtk_text_buffer_get_iter_at_mark(self->buffer, &start, underline->start);
        gtk_text_buffer_get_iter_at_mark(self->buffer, &end, underline->end);
        if (gtk_text_iter_compare(&start, place) <= 0 && gtk_text_iter_compare(place, &end) < 0)
            g_string_append_printf(messages, count++ > 0 ? "\n%s" : "%s", underline->message);
    }
    return g_string_free(messages, count == 0);
}
