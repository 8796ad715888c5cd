#include "tl-editing.h"
#include "tl-line-edit.h"
#include "tl-spots.h"
#include "tl-underlines.h"

static const TlIndentation two_spaces = {FALSE, 2, 2};

static char *dup_text(TlTrackingBuffer *buffer) {
    char *text = NULL;
    g_object_get(buffer, "text", &text, NULL);
    return text;
}

static GtkTextIter get_place(TlTrackingBuffer *buffer, int offset) {
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_offset(GTK_TEXT_BUFFER(buffer), &place, offset);
    return place;
}

static void insert(TlTrackingBuffer *buffer, int offset, const char *text) {
    GtkTextIter place = get_place(buffer, offset);
    gtk_text_buffer_insert(GTK_TEXT_BUFFER(buffer), &place, text, -1);
}

/* The ASCII text has "|" for the cursor, or two for a selection. */
static TlTrackingBuffer *new_buffer(const char *language, const char *marked) {
    TlTrackingBuffer *buffer =
        g_object_new(TL_TYPE_TRACKING_BUFFER, "language",
                     gtk_source_language_manager_get_language(
                         gtk_source_language_manager_get_default(), language),
                     NULL);
    g_auto(GStrv) parts = g_strsplit(marked, "|", 3);
    g_autofree char *text = g_strjoinv("", parts);
    const int first = (int)strlen(parts[0]);

    tl_tracking_buffer_start_over(buffer, text);

    const GtkTextIter all[] = {get_place(buffer, 0), get_place(buffer, -1)};
    const GtkTextIter start = get_place(buffer, first);
    const GtkTextIter end =
        get_place(buffer, first + (g_strv_length(parts) > 2 ? (int)strlen(parts[1]) : 0));
    gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(buffer), &all[0], &all[1]);
    gtk_text_buffer_select_range(GTK_TEXT_BUFFER(buffer), &start, &end);
    return buffer;
}

static void assert_text(TlTrackingBuffer *buffer, const char *expected) {
    g_autofree char *text = dup_text(buffer);
    g_assert_cmpstr(text, ==, expected);
}

static void test_indentation_is_inferred(void) {
    static const struct {
        const char *text;
        TlIndentation expected;
    } cases[] = {
        {"", {FALSE, 4, 4}},
        {"f() {\n  if (a)\n    b;\n}\n", {FALSE, 2, 2}},
        {"f() {\r\n   a(1,\r\n     2,\r\n     3);\r\n}\r\n", {FALSE, 3, 3}},
        {"/*\n * a\n * b\n */\nf() {\n\tif (a)\n\t\tb;\n}\n", {TRUE, 4, 4}},
        {"#define A \\\n\tb\n#define C \\\n\td\nf() {\n  e;\n}\n", {FALSE, 2, 2}},
        {"class A {\n public:\n  int a;\n private:\n  int b;\n};\n", {FALSE, 2, 2}},
        {"f()\n{\n  if (a)\n    {\n      if (b)\n\tc;\n\td;\n    }\n}\n", {TRUE, 2, 8}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TlIndentation found = tl_indentation_infer(cases[i].text);
        g_assert_cmpmem(&found, sizeof found, &cases[i].expected, sizeof found);
    }
}

static void test_enter_indents_and_keeps_line_ends(void) {
    static const char *const cases[][2] = {
        {"  a;|\n", "  a;\n  |\n"},
        {"f() {|}", "f() {\n  |\n}"},
        {"  if (a &&\n      b) {|\n", "  if (a &&\n      b) {\n    |\n"},
        {"a; // {|\n", "a; // {\n|\n"},
        {"a\nb|\r\nc\n", "a\nb\r\n|\r\nc\n"},
        {"a\r\nb|", "a\r\nb\r\n|"},
        {"a\rb|", "a\rb\r|"},
        {"a\n  |\n", "a\n\n  |\n"},
        {"a|bc|d", "a\n|d"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TlTrackingBuffer) buffer = new_buffer("c", cases[i][0]);
        g_autofree char *before = dup_text(buffer);

        tl_editing_break_line(buffer, two_spaces);
        gtk_text_buffer_insert_at_cursor(GTK_TEXT_BUFFER(buffer), "|", 1);
        assert_text(buffer, cases[i][1]);
        gtk_text_buffer_undo(GTK_TEXT_BUFFER(buffer));
        gtk_text_buffer_undo(GTK_TEXT_BUFFER(buffer));
        assert_text(buffer, before);
    }
}

static void test_a_closing_brace_finds_its_statement(void) {
    g_autoptr(TlTrackingBuffer) buffer =
        new_buffer("c", "\tif (a &&\n\t    b) {\n\t\tf('{', \"{\"); /* { */\n\t\t}|");

    tl_editing_align_brace(buffer);
    assert_text(buffer, "\tif (a &&\n\t    b) {\n\t\tf('{', \"{\"); /* { */\n\t}");
}

static void test_comments_toggle(void) {
    static const char *const cases[][3] = {
        {"c", "|  a;\r\n\r\n    b;\r\n|c;", "  // a;\r\n\r\n  //   b;\r\nc;"},
        {"c", "|// a\nb|", "// // a\n// b"},
        {"fortran", "x = |1", "! x = 1"},
        {"css", "a {}|", "/* a {} */"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TlTrackingBuffer) buffer = new_buffer(cases[i][0], cases[i][1]);
        g_autofree char *before = dup_text(buffer);

        g_assert_true(tl_editing_toggle_comment(buffer));
        assert_text(buffer, cases[i][2]);
        tl_editing_toggle_comment(buffer);
        assert_text(buffer, before);
    }
}

static char *dup_random_text(GRand *random, const char *const *pieces, int n_pieces, int most) {
    GString *text = g_string_new(NULL);

    for (int left = g_rand_int_range(random, 0, most); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, n_pieces)]);
    return g_string_free(text, FALSE);
}

static void test_a_draft_is_one_edit(void) {
    static const char *const pieces[] = {"a\n", "é", "è\r\n", "\n", "b"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (int round = 0; round < 500; round++) {
        g_autoptr(TlTrackingBuffer) buffer = g_object_new(TL_TYPE_TRACKING_BUFFER, NULL);
        g_autofree char *base = dup_random_text(random, pieces, G_N_ELEMENTS(pieces), 6);
        g_autofree char *draft = dup_random_text(random, pieces, G_N_ELEMENTS(pieces), 6);

        tl_tracking_buffer_start_over(buffer, base);
        tl_tracking_buffer_change_to(buffer, draft);
        assert_text(buffer, draft);
        gtk_text_buffer_undo(GTK_TEXT_BUFFER(buffer));
        assert_text(buffer, base);
    }
}

static void test_a_name_outlives_only_edits_that_leave_its_meaning(void) {
    static const struct {
        const char *old_line;
        const char *new_line;
        int start;
        int expected;
    } cases[] = {
        {"foo(a);", "x = foo(a);", 0, 4}, {"foo(a);", "foo(b);", 0, 0},
        {"foo(a);", "food(a);", 0, -1},   {"foo(a);", "afoo(a);", 0, -1},
        {"foo(a);", "b.foo(a);", 0, -1},  {"a.foo();", "b.foo();", 2, -1},
        {"é; foo", "éé; foo", 3, 4},      {"foo", "foo ", 0, 0},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TlLineEdit edit = tl_line_edit_between(cases[i].old_line, cases[i].new_line);
        g_assert_cmpint(tl_line_edit_move(&edit, cases[i].start, 3), ==, cases[i].expected);
    }
}

static TlVersion *start_from(TlTrackingBuffer *buffer, const char *raw, const char *charset,
                             const char *utf8) {
    g_autoptr(GBytes) bytes = g_bytes_new(raw, strlen(raw));

    tl_tracking_buffer_start_over(buffer, utf8);
    tl_tracking_buffer_remember(buffer, bytes);
    return tl_version_new(bytes, charset);
}

static void test_underlines_count_bytes_and_follow_edits(void) {
    static const struct {
        const char *raw;
        const char *charset;
        guint32 column;
    } files[] = {{"\"é\" bad;\r\n", "UTF-8", 6},
                 {"\xef\xbb\xbf\"é\" bad;\r\n", "UTF-8", 9},
                 {"\"\xe9\" bad;\r\n", "ISO-8859-15", 5}};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(TlTrackingBuffer) buffer = g_object_new(TL_TYPE_TRACKING_BUFFER, NULL);
        g_autoptr(TlVersion) version =
            start_from(buffer, files[i].raw, files[i].charset, "\"é\" bad;\r\n");
        TlUnderlines *underlines = tl_underlines_new(buffer);

        insert(buffer, 0, "1\n");
        tl_underlines_add(underlines, version,
                          &(TlSourceDiagnostic){"", 1, files[i].column, TL_SEVERITY_ERROR, "no"});
        insert(buffer, 0, "2\n");
        for (int offset = 0; offset < 13; offset++) {
            const GtkTextIter place = get_place(buffer, offset);
            g_autofree char *message = tl_underlines_describe(underlines, &place);
            g_assert_cmpstr(message, ==, offset >= 8 && offset < 11 ? "no" : NULL);
        }

        const GtkTextIter found = tl_underlines_point_at(underlines, version, 1, files[i].column);
        g_assert_cmpint(gtk_text_iter_get_offset(&found), ==, 8);
        tl_underlines_free(underlines);
    }
}

static void test_a_spot_is_found_again(void) {
    g_autoptr(TlTrackingBuffer) buffer = new_buffer("c", "a(1);\nb(2);\na(3);\n");
    GtkTextIter place = get_place(buffer, 14);
    const TlSpot spot = tl_spot_describe(&place, TL_SPOT_IN_CURRENT_TEXT);
    g_autofree char *context = spot.context;

    insert(buffer, 0, "\n\n");
    g_assert_true(tl_spot_find(&spot, buffer, NULL, &place));
    g_assert_cmpint(gtk_text_iter_get_offset(&place), ==, 16);
    tl_tracking_buffer_start_over(buffer, "other");
    g_assert_false(tl_spot_find(&spot, buffer, NULL, &place));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editing/indentation", test_indentation_is_inferred);
    g_test_add_func("/editing/enter", test_enter_indents_and_keeps_line_ends);
    g_test_add_func("/editing/brace", test_a_closing_brace_finds_its_statement);
    g_test_add_func("/editing/comments", test_comments_toggle);
    g_test_add_func("/editing/draft", test_a_draft_is_one_edit);
    g_test_add_func("/editing/names", test_a_name_outlives_only_edits_that_leave_its_meaning);
    g_test_add_func("/editing/underlines", test_underlines_count_bytes_and_follow_edits);
    g_test_add_func("/editing/spot", test_a_spot_is_found_again);
    return g_test_run();
}
