#include "scratch.h"

#include "tl-files.h"

int scratch_run_tests(void) {
    g_autofree char *root = g_dir_make_tmp("tautline-test-XXXXXX", NULL);

    g_setenv("XDG_DATA_HOME", root, TRUE);
    g_setenv("XDG_CACHE_HOME", root, TRUE);
    g_setenv("XDG_STATE_HOME", root, TRUE);
    const int status = g_test_run();
    tl_files_remove(root, NULL);
    return status;
}

const char *scratch_get_folder(void) {
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), g_test_get_path(), NULL);
    return g_intern_string(folder);
}

char *scratch_dup_path(const char *relative) {
    char *path = g_build_filename(scratch_get_folder(), relative, NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    g_assert_cmpint(g_mkdir_with_parents(folder, 0777), ==, 0);
    return path;
}

void scratch_write(const char *relative, const char *text) {
    g_autofree char *path = scratch_dup_path(relative);
    g_assert_true(tl_files_write(path, text, -1, NULL));
}

char *scratch_read(const char *relative) {
    g_autofree char *path = scratch_dup_path(relative);
    char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}
