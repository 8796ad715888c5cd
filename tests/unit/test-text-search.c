#include "scratch.h"
#include "tl-files.h"
#include "tl-text-search.h"

#include <sys/stat.h>
#include <unistd.h>

static void note(const char *file, GArray *matches, gpointer places) {
    for (guint i = 0; i < matches->len; i++) {
        const TlPatternMatch *match = &g_array_index(matches, TlPatternMatch, i);
        g_ptr_array_add(places,
                        g_strdup_printf("%s:%u:%u", tl_files_relative(scratch_get_folder(), file),
                                        match->line, match->column));
    }
}

static int in_order(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static TlTextSearchSummary search(const char *text, TlPatternFlags flags, GHashTable *unsaved,
                                  const char *expected) {
    g_autoptr(TlPattern) pattern = tl_pattern_new(text, flags, NULL);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    const TlTextSearchSummary summary = tl_text_search_run(
        &(TlTextSearch){scratch_get_folder(), pattern, unsaved, 100, note, places}, NULL);

    g_assert_cmpuint(places->len, ==, summary.n_matches);
    g_ptr_array_sort(places, in_order);
    g_ptr_array_add(places, NULL);

    g_autofree char *found = g_strjoinv(" ", (char **)places->pdata);
    if (expected != NULL)
        g_assert_cmpstr(found, ==, expected);
    return summary;
}

static void test_options(void) {
    g_autoptr(GError) error = NULL;

    scratch_write("a.c", "\xef\xbb\xbf"
                         "Été(x) étés\r\nsum sums\r\n");
    scratch_write("b.c", "caf\xe9 SUM");
    search("sum", 0, NULL, "a.c:2:1 a.c:2:5 b.c:1:6");
    search("sum", TL_PATTERN_MATCH_CASE | TL_PATTERN_WHOLE_WORDS, NULL, "a.c:2:1");
    search("été", TL_PATTERN_WHOLE_WORDS, NULL, "a.c:1:1");
    search("(x)", 0, NULL, "a.c:1:4");
    search("sums?$|z*", TL_PATTERN_REGEX, NULL, "a.c:2:5 b.c:1:6");
    g_assert_null(tl_pattern_new("(x", TL_PATTERN_REGEX, &error));
    g_assert_nonnull(strstr(error->message, "parenthesis"));
}

static void test_only_sources_and_unsaved_edits_count(void) {
    g_autoptr(GHashTable) unsaved = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *edited = scratch_dup_path("src/edited.c");
    g_autofree char *binary = scratch_dup_path("program");
    g_autofree char *loop = scratch_dup_path("src/loop");
    g_autofree char *pipe = scratch_dup_path("pipe");
    char edit[] = "\nword";

    scratch_write("src/edited.c", "word");
    scratch_write("src/deep/er.c", "word");
    scratch_write(".git/config", "word");
    scratch_write("out/CMakeCache.txt", "word");
    scratch_write("out/made.c", "word");
    g_assert_true(g_file_set_contents(binary, "word\0", 5, NULL));
    g_assert_no_errno(symlink("..", loop));
    g_assert_no_errno(mkfifo(pipe, 0600));
    g_hash_table_insert(unsaved, edited, edit);
    g_assert_cmpuint(search("word", 0, unsaved, "src/deep/er.c:1:1 src/edited.c:2:1").n_skipped, ==,
                     0);
}

static void test_it_is_bounded(void) {
    g_autofree char *many = g_strnfill(100, 'a');

    scratch_write("a.c", many);
    g_assert_false(search("a", 0, NULL, NULL).is_cut);
    g_assert_cmpuint(search("(a+)+\\d", TL_PATTERN_REGEX, NULL, "").n_skipped, ==, 1);

    scratch_write("b.c", "a");
    const TlTextSearchSummary summary = search("a", 0, NULL, NULL);
    g_assert_true(summary.is_cut);
    g_assert_cmpuint(summary.n_matches, ==, 100);
}

/* Whatever the bytes, the marked part of an excerpt is the match. */
static void test_random_texts(void) {
    static const char *const pieces[] = {"ab", "é",    "\xe9", "\x80",
                                         "\n", "\r\n", "\t",   "日本語   "};
    g_autoptr(TlPattern) pattern = tl_pattern_new("ab", 0, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GArray) matches = tl_pattern_matches_new();
        guint expected = 0;

        for (int i = 0; i < 200; i++) {
            const int piece = g_rand_int_range(random, 0, G_N_ELEMENTS(pieces));
            expected += piece == 0;
            if (round % 2 == 0 || strchr(pieces[piece], '\n') == NULL)
                g_string_append(text, pieces[piece]);
        }
        g_assert_true(tl_pattern_find(pattern, text->str, text->len, G_MAXUINT, matches));
        g_assert_cmpuint(matches->len, ==, expected);
        for (guint i = 0; i < matches->len; i++) {
            const TlPatternMatch *match = &g_array_index(matches, TlPatternMatch, i);
            g_autofree char *marked =
                g_utf8_substring(match->excerpt, match->lead, match->lead + match->n_marked);
            g_assert_true(g_utf8_validate(match->excerpt, -1, NULL));
            g_assert_cmpstr(marked, ==, "ab");
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text-search/options", test_options);
    g_test_add_func("/text-search/files", test_only_sources_and_unsaved_edits_count);
    g_test_add_func("/text-search/bounded", test_it_is_bounded);
    g_test_add_func("/text-search/random", test_random_texts);
    return scratch_run_tests();
}
