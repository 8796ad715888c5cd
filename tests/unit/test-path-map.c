#include "tl-path-map.h"

static void assert_maps(const TlPathMap *map, const char *path, const char *expected) {
    g_autofree char *mapped = tl_path_map_apply(map, path);
    g_assert_cmpstr(mapped, ==, expected);
}

static void test_longest_whole_folder_wins(void) {
    g_autoptr(TlPathMap) map = tl_path_map_new();
    tl_path_map_add(map, "/build/", "/home/é a");
    tl_path_map_add(map, "/build/deep", "/other");

    assert_maps(map, "/build/a.c", "/home/é a/a.c");
    assert_maps(map, "/build", "/home/é a");
    assert_maps(map, "/build/deep/x/a.c", "/other/x/a.c");
    assert_maps(map, "/build/deeper/a.c", "/home/é a/deeper/a.c");
    assert_maps(map, "/builder/a.c", "/builder/a.c");
    assert_maps(map, "a.c", "a.c");
    assert_maps(NULL, "/build/a.c", "/build/a.c");
}

static void test_root(void) {
    g_autoptr(TlPathMap) into = tl_path_map_new();
    g_autoptr(TlPathMap) out_of = tl_path_map_new();
    tl_path_map_add(into, "/", "/copy");
    tl_path_map_add(out_of, "/copy", "/");

    assert_maps(into, "/src/a.c", "/copy/src/a.c");
    assert_maps(out_of, "/copy/src/a.c", "/src/a.c");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/path-map/longest-whole-folder-wins", test_longest_whole_folder_wins);
    g_test_add_func("/path-map/root", test_root);
    return g_test_run();
}
