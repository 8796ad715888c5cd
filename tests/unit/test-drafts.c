#include "scratch.h"
#include "tl-drafts.h"

static void write_draft(TlDrafts *drafts, const char *name, const char *text) {
    g_autoptr(GBytes) base = g_bytes_new("\xff\xfe\0a", 4);
    g_autoptr(TlDraft) draft = tl_draft_new(name, "/caf\xe9.c", base, text);

    g_assert_true(tl_drafts_write(drafts, draft, NULL));
}

static guint count_claimed(TlDrafts *drafts) {
    g_autoptr(GPtrArray) found = tl_drafts_claim(drafts);
    return found->len;
}

static void test_a_draft_passes_to_one_window_once_its_own_is_gone(void) {
    TlDrafts *first = tl_drafts_new("/project");
    g_autoptr(TlDrafts) second = tl_drafts_new("/project");
    g_autoptr(TlDrafts) third = tl_drafts_new("/project");
    g_autoptr(TlDrafts) elsewhere = tl_drafts_new("/other");

    write_draft(first, "kept", "older");
    write_draft(first, "kept", "é");
    write_draft(first, "saved", "b");
    tl_drafts_remove(first, "saved");
    g_assert_cmpuint(count_claimed(second), ==, 0);
    tl_drafts_free(first);
    g_assert_cmpuint(count_claimed(elsewhere), ==, 0);

    g_autoptr(GPtrArray) found = tl_drafts_claim(second);
    g_assert_cmpuint(found->len, ==, 1);
    const TlDraft *draft = g_ptr_array_index(found, 0);
    g_assert_cmpstr(draft->file, ==, "/caf\xe9.c");
    g_assert_cmpstr(draft->text, ==, "é");
    g_assert_cmpmem(g_bytes_get_data(draft->base, NULL), g_bytes_get_size(draft->base),
                    "\xff\xfe\0a", 4);
    g_assert_cmpuint(count_claimed(third), ==, 0);

    tl_drafts_free(g_steal_pointer(&second));
    g_assert_cmpuint(count_claimed(third), ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/drafts/passing", test_a_draft_passes_to_one_window_once_its_own_is_gone);
    return scratch_run_tests();
}
