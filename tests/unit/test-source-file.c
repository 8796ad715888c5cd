#include "scratch.h"
#include "tl-files.h"
#include "tl-source-file.h"
#include "tl-text.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static GBytes *new_bytes(const char *text) {
    return g_bytes_new(text, strlen(text));
}

static gboolean replace(const char *name, const char *text, const char *expected, GError **error) {
    g_autofree char *path = scratch_dup_path(name);
    g_autoptr(GBytes) bytes = new_bytes(text);
    g_autoptr(GBytes) old_bytes = expected != NULL ? new_bytes(expected) : NULL;
    return tl_source_file_replace(path, bytes, old_bytes, error);
}

static void assert_holds(const char *name, const char *expected) {
    g_autofree char *text = scratch_read(name);
    g_assert_cmpstr(text, ==, expected);
}

static void make_linked_files(void) {
    g_autofree char *plain = scratch_dup_path("plain.c");
    g_autofree char *soft = scratch_dup_path("soft.c");
    g_autofree char *hard = scratch_dup_path("hard.c");
    g_autofree char *twin = scratch_dup_path("twin.c");

    scratch_write("plain.c", "old text");
    scratch_write("hard.c", "old text");
    g_assert_no_errno(g_chmod(plain, 0764));
    g_assert_no_errno(symlink("plain.c", soft));
    g_assert_no_errno(link(hard, twin));
}

static void test_keeps_links_and_permissions(void) {
    g_autofree char *plain = scratch_dup_path("plain.c");
    GStatBuf status;

    make_linked_files();
    g_assert_true(replace("soft.c", "new", "old text", NULL));
    g_assert_true(replace("hard.c", "new", "old text", NULL));
    assert_holds("plain.c", "new");
    assert_holds("twin.c", "new");
    g_assert_no_errno(g_stat(plain, &status));
    g_assert_cmpint(status.st_mode & ALLPERMS, ==, 0764);
}

/* A limit on file sizes stops a write halfway, as a full disk does. */
static void test_a_failed_write_leaves_the_old_file(void) {
    static const char *const names[] = {"plain.c", "soft.c", "hard.c"};
    g_autofree char *large = g_strnfill(5000, 'x');
    struct rlimit usual;

    make_linked_files();
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        replace(names[i], large, "old text", &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        g_assert_nonnull(error);
        assert_holds(names[i], "old text");
    }

    g_auto(GStrv) left = tl_files_list(scratch_get_folder());
    g_assert_cmpstrv(left, ((const char *[]){"hard.c", "plain.c", "soft.c", "twin.c", NULL}));
}

static void test_leaves_a_changed_file_alone(void) {
    g_autoptr(GError) error = NULL;

    scratch_write("a.c", "theirs");
    replace("a.c", "mine", "former", &error);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    assert_holds("a.c", "theirs");

    g_assert_true(replace("a.c", "mine", NULL, NULL));
    assert_holds("a.c", "mine");
    g_assert_true(replace("deleted.c", "mine", "former", NULL));
    assert_holds("deleted.c", "mine");
}

static void test_refuses_what_is_not_text(void) {
    g_autofree char *long_line = g_strnfill(200000, 'x');
    g_autofree char *minified = scratch_dup_path("minified.js");
    const char *const paths[] = {"/proc/self/exe", scratch_get_folder(), minified};

    scratch_write("minified.js", long_line);
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(tl_source_file_read(paths[i], &error));
        g_assert_nonnull(error);
    }
}

static void on_decoded(GObject *source, GAsyncResult *result, gpointer text) {
    g_autoptr(GError) error = NULL;
    *(TlSourceText **)text = tl_text_decode_finish(result, &error);
    g_assert_no_error(error);
}

static TlSourceText *decode_bytes(GBytes *bytes) {
    TlSourceText *text = NULL;

    tl_text_decode_async(bytes, NULL, on_decoded, &text);
    while (text == NULL)
        g_main_context_iteration(NULL, TRUE);
    return text;
}

static TlSourceText *decode(const char *raw) {
    g_autoptr(GBytes) bytes = new_bytes(raw);
    return decode_bytes(bytes);
}

static void test_an_edit_changes_no_other_byte(void) {
    static const struct {
        const char *raw;
        const char *added;
    } files[] = {
        {"", "é\n"},
        {"a\nb\n", "é\n"},
        {"no final newline", "é\n"},
        {"a\r\nb\r\n", "é\r\n"},
        {"mixed\r\nends\n", "é\n"},
        {"\xef\xbb\xbf"
         "marked\r\n",
         "é\r\n"},
        {"caf\xe9 \xa4 au lait\n", "\xe9\n"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(TlSourceText) text = decode(files[i].raw);
        g_autofree char *edit = g_strconcat(text->utf8, "é\n", NULL);
        g_autofree char *expected = g_strconcat(files[i].raw, files[i].added, NULL);
        g_autoptr(TlSourceText) saved = tl_text_encode(text, edit, NULL);

        g_assert_true(text->is_faithful);
        g_assert_cmpmem(g_bytes_get_data(saved->bytes, NULL), g_bytes_get_size(saved->bytes),
                        expected, strlen(expected));
    }
}

static void test_never_saves_what_it_cannot_encode(void) {
    g_autoptr(TlSourceText) latin = decode("caf\xe9 au lait\n");
    g_autoptr(GError) error = NULL;

    g_assert_null(tl_text_encode(latin, "λ", &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
}

static void test_a_late_latin_letter_decides_the_encoding(void) {
    g_autofree char *padding = g_strnfill(100000, '\n');
    g_autofree char *late = g_strconcat(padding, "caf\xe9\n", NULL);
    g_autoptr(TlSourceText) text = decode(late);

    g_assert_true(text->is_faithful);
    g_assert_true(g_str_has_suffix(text->utf8, "café\n"));
}

static void test_a_byte_order_mark_stays_in_front(void) {
    static const char *const charsets[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};

    for (gsize i = 0; i < G_N_ELEMENTS(charsets); i++) {
        gsize size = 0;
        char *raw = g_convert("\ufeffλ\r\n", -1, charsets[i], "UTF-8", NULL, &size, NULL);
        g_autoptr(GBytes) bytes = g_bytes_new_take(raw, size);
        g_autoptr(TlSourceText) text = decode_bytes(bytes);
        g_autoptr(TlSourceText) saved = tl_text_encode(text, "a\nλ\r\n", NULL);
        g_autofree char *expected =
            g_convert("\ufeffa\r\nλ\r\n", -1, charsets[i], "UTF-8", NULL, &size, NULL);

        g_assert_cmpstr(text->utf8, ==, "λ\r\n");
        g_assert_true(text->is_faithful);
        g_assert_cmpmem(g_bytes_get_data(saved->bytes, NULL), g_bytes_get_size(saved->bytes),
                        expected, size);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source-file/links", test_keeps_links_and_permissions);
    g_test_add_func("/source-file/failed-write", test_a_failed_write_leaves_the_old_file);
    g_test_add_func("/source-file/changed", test_leaves_a_changed_file_alone);
    g_test_add_func("/source-file/not-text", test_refuses_what_is_not_text);
    g_test_add_func("/text/round-trip", test_an_edit_changes_no_other_byte);
    g_test_add_func("/text/unencodable", test_never_saves_what_it_cannot_encode);
    g_test_add_func("/text/late-latin", test_a_late_latin_letter_decides_the_encoding);
    g_test_add_func("/text/byte-order-mark", test_a_byte_order_mark_stays_in_front);
    return scratch_run_tests();
}
