#include "tl-name-links.h"

enum {
    N_LINES = 12,
    NAMES_A_LINE = 3
};

/* Each name is "n" and the two digits of its symbol. Symbol 1 is a function of lines 4 to 8. */
static const TlSymbol function = {1, .kind = TL_SYMBOL_FUNCTION, .first_line = 4, .last_line = 8};

static TlNameLinks *new_links(TlTrackingBuffer *buffer) {
    TlNameLinks *links = g_new(TlNameLinks, 1);
    GString *text = g_string_new(NULL);
    TlSymbolId symbol = 10;

    *links = (TlNameLinks){tl_index_open(NULL), NULL, g_array_new(FALSE, FALSE, sizeof(TlNameLink)),
                           g_ptr_array_new()};
    g_ptr_array_add(links->definitions, (gpointer)&function);
    for (guint32 line = 1; line <= N_LINES; line++) {
        for (int i = 0; i < NAMES_A_LINE; i++, symbol++) {
            const TlNameLink link = {{symbol, .line = line}, 2 + 7 * i, 3};
            g_string_append_printf(text, "  n%u;é", (guint)symbol);
            g_array_append_val(links->all, link);
        }
        g_string_append(text, "\r\n");
    }
    tl_tracking_buffer_start_over(buffer, text->str);

    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    tl_tracking_buffer_remember(buffer, bytes);
    links->version = tl_version_new(bytes, "UTF-8");
    return links;
}

static guint check_links(const TlNameLinks *links, TlTrackingBuffer *buffer) {
    guint count = 0;

    for (int line = 1; line <= gtk_text_buffer_get_line_count(GTK_TEXT_BUFFER(buffer)); line++) {
        g_autoptr(GArray) found = tl_name_links_list_in_line(links, buffer, line);
        g_autofree char *text = tl_tracking_buffer_dup_line(buffer, line);

        for (guint i = 0; i < found->len; i++, count++) {
            const TlNameLink *link = &g_array_index(found, TlNameLink, i);
            const char *name = g_utf8_offset_to_pointer(text, link->offset);
            g_autofree char *expected = g_strdup_printf("n%u", (guint)link->occurrence.symbol);

            g_assert_true(g_str_has_prefix(name, expected));
            g_assert_false(g_ascii_isalnum(name[3]));
            g_assert_false(name > text && (g_ascii_isalnum(name[-1]) || name[-1] == '.'));
        }
    }
    return count;
}

static void test_random_edits_never_misplace_a_link(void) {
    static const char *const insertions[] = {"", "x", ".", " ", "\r\n", "é;\r\n  "};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (int round = 0; round < 200; round++) {
        g_autoptr(TlTrackingBuffer) buffer = g_object_new(TL_TYPE_TRACKING_BUFFER, NULL);
        g_autoptr(TlNameLinks) links = new_links(buffer);
        GtkTextBuffer *text = GTK_TEXT_BUFFER(buffer);

        g_assert_cmpuint(check_links(links, buffer), ==, N_LINES * NAMES_A_LINE);
        for (guint step = 1; step <= 5; step++) {
            GtkTextIter start;

            gtk_text_buffer_get_start_iter(text, &start);
            gtk_text_iter_forward_cursor_positions(&start, g_rand_int_range(random, 0, 100));
            GtkTextIter end = start;
            gtk_text_iter_forward_cursor_positions(&end, g_rand_int_range(random, 0, 3));
            gtk_text_buffer_delete(text, &start, &end);
            gtk_text_buffer_insert(
                text, &start, insertions[g_rand_int_range(random, 0, G_N_ELEMENTS(insertions))],
                -1);
            g_assert_cmpuint(check_links(links, buffer), >=, (N_LINES - 2 * step) * NAMES_A_LINE);
        }
    }
}

static void replace_lines(TlTrackingBuffer *buffer, int first, int count, const char *text) {
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(buffer), &start, first - 1);
    gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(buffer), &end, first - 1 + count);
    gtk_text_buffer_delete(GTK_TEXT_BUFFER(buffer), &start, &end);
    gtk_text_buffer_insert(GTK_TEXT_BUFFER(buffer), &start, text, -1);
}

static void test_a_definition_grows_and_goes(void) {
    g_autoptr(TlTrackingBuffer) buffer = g_object_new(TL_TYPE_TRACKING_BUFFER, NULL);
    g_autoptr(TlNameLinks) links = new_links(buffer);
    guint32 first = 0;
    guint32 last = 0;

    replace_lines(buffer, 9, 0, "after\n");
    replace_lines(buffer, 8, 0, "inside\n");
    replace_lines(buffer, 4, 0, "before\n");
    g_assert_true(tl_name_links_find_extent(links, buffer, function.id, 1, &first, &last));
    g_assert_cmpuint(first, ==, 5);
    g_assert_cmpuint(last, ==, 10);
    for (guint32 line = 1; line <= N_LINES; line++)
        g_assert_true(tl_name_links_find_enclosing(links, buffer, line) ==
                      (line >= first && line <= last ? &function : NULL));

    replace_lines(buffer, 5, 6, "");
    g_assert_false(tl_name_links_find_extent(links, buffer, function.id, 1, &first, &last));
    tl_tracking_buffer_start_over(buffer, "  n10;\n");
    g_assert_cmpuint(check_links(links, buffer), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/name-links/random", test_random_edits_never_misplace_a_link);
    g_test_add_func("/name-links/extent", test_a_definition_grows_and_goes);
    return g_test_run();
}
