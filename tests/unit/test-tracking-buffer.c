#include "tl-tracking-buffer.h"

enum {
    N_LINES = 40
};

/* Line n holds only the letter FIRST_LETTER + n, so its text shows where it came from. */
#define FIRST_LETTER 0x400

static GtkTextBuffer *new_buffer(const char *text, TlLineMap **lines) {
    TlTrackingBuffer *buffer = g_object_new(TL_TYPE_TRACKING_BUFFER, NULL);
    g_autoptr(GBytes) version = g_bytes_new(text, strlen(text));

    tl_tracking_buffer_start_over(buffer, text);
    tl_tracking_buffer_remember(buffer, version);
    *lines = tl_tracking_buffer_find_lines(buffer, version);
    return GTK_TEXT_BUFFER(buffer);
}

static void edit(GtkTextBuffer *buffer, int offset, int n_deleted, const char *inserted) {
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
    gtk_text_buffer_get_iter_at_offset(buffer, &end, offset + n_deleted);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, inserted, -1);
}

static void test_lines_follow_common_edits(void) {
    static const struct {
        int offset;
        int n_deleted;
        const char *inserted;
        const char *origins;
    } edits[] = {
        {3, 0, "new\n", "1023"}, {5, 0, "\n  ", "1023"}, {7, 0, "\nnew", "1203"},
        {6, 0, "\n", "1203"},    {3, 5, "", "13"},       {2, 5, "", "13"},
        {7, 1, "", "12"},        {5, 1, "x", "123"},     {5, 2, "new", "103"},
        {0, 10, "a\nb", "00"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        TlLineMap *lines = NULL;
        g_autoptr(GtkTextBuffer) buffer = new_buffer("aa\n  bb\ncc", &lines);
        g_autoptr(GString) origins = g_string_new(NULL);

        edit(buffer, edits[i].offset, edits[i].n_deleted, edits[i].inserted);
        for (int line = 1; line <= gtk_text_buffer_get_line_count(buffer); line++)
            g_string_append_printf(origins, "%u", tl_line_map_get_origin(lines, line));
        g_assert_cmpstr(origins->str, ==, edits[i].origins);
    }
}

static void test_a_line_typed_in_front_moves_the_old_one_down(void) {
    static const char *const keys[] = {"/", "/", "x", "\n", "y", "\n"};
    TlLineMap *lines = NULL;
    g_autoptr(GtkTextBuffer) buffer = new_buffer("  aa\nbb", &lines);

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        edit(buffer, 2 + (int)i, 0, keys[i]);
    g_assert_cmpuint(tl_line_map_get_origin(lines, 1), ==, 0);
    g_assert_cmpuint(tl_line_map_get_origin(lines, 2), ==, 0);
    g_assert_cmpuint(tl_line_map_get_origin(lines, 3), ==, 1);
}

static gboolean is_letter(gunichar character, gpointer letter) {
    return character == GPOINTER_TO_UINT(letter);
}

static void assert_no_line_is_misplaced(GtkTextBuffer *buffer, const TlLineMap *lines) {
    for (int line = 1; line <= gtk_text_buffer_get_line_count(buffer); line++) {
        const guint32 origin = tl_line_map_get_origin(lines, line);
        GtkTextIter at;

        gtk_text_buffer_get_start_iter(buffer, &at);
        if (origin == 0)
            continue;
        if (gtk_text_iter_forward_find_char(&at, is_letter, GUINT_TO_POINTER(FIRST_LETTER + origin),
                                            NULL))
            g_assert_cmpint(gtk_text_iter_get_line(&at) + 1, ==, line);
        g_assert_cmpuint(tl_line_map_find_nearest(lines, origin), ==, line);
    }
}

static void test_random_edits_never_misplace_a_line(gconstpointer line_end) {
    static const char *const insertions[] = {"", "\n", " ", "\n\n  "};
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(GString) text = g_string_new(NULL);

    for (gunichar line = 1; line <= N_LINES; line++) {
        g_string_append(text, line % 2 == 0 ? "  " : "");
        g_string_append_unichar(text, FIRST_LETTER + line);
        g_string_append(text, line_end);
    }
    for (int round = 0; round < 60; round++) {
        TlLineMap *lines = NULL;
        g_autoptr(GtkTextBuffer) buffer = new_buffer(text->str, &lines);
        GtkTextIter start;
        GtkTextIter end;

        for (int step = 0; step < 10; step++) {
            gtk_text_buffer_get_start_iter(buffer, &start);
            gtk_text_iter_forward_cursor_positions(&start,
                                                   g_rand_int_range(random, 0, 3 * N_LINES));
            end = start;
            gtk_text_iter_forward_cursor_positions(&end, g_rand_int_range(random, 0, 7));
            edit(buffer, gtk_text_iter_get_offset(&start),
                 gtk_text_iter_get_offset(&end) - gtk_text_iter_get_offset(&start),
                 insertions[g_rand_int_range(random, 0, G_N_ELEMENTS(insertions))]);
            assert_no_line_is_misplaced(buffer, lines);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tracking-buffer/common", test_lines_follow_common_edits);
    g_test_add_func("/tracking-buffer/typed", test_a_line_typed_in_front_moves_the_old_one_down);
    g_test_add_data_func("/tracking-buffer/random-lf", "\n",
                         test_random_edits_never_misplace_a_line);
    g_test_add_data_func("/tracking-buffer/random-crlf", "\r\n",
                         test_random_edits_never_misplace_a_line);
    return g_test_run();
}
