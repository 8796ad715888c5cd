#include "tl-litter.h"

#include "tl-files.h"

gboolean tl_is_build_folder(const char *path) {
    return tl_files_has(path, "meson-private") ||
           (tl_files_has(path, "CMakeCache.txt") && !tl_files_has(path, "CMakeLists.txt"));
}

gboolean tl_is_litter(const char *path, const char *name, gboolean is_folder) {
    static const char *const names[] = {".git",   ".hg",        ".svn",           ".tautline",
                                        ".cache", "CMakeFiles", "CMakeCache.txt", "__pycache__",
                                        ".deps",  ".libs",      "autom4te.cache", "node_modules",
                                        NULL};
    static const char *const endings[] = {".o",   ".a",    ".so",   ".lo",  ".la", ".mod",  ".gch",
                                          ".pyc", ".gcda", ".gcno", ".swp", "~",   ".tlrun"};

    if (g_strv_contains(names, name))
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i]))
            return TRUE;
    return is_folder && tl_is_build_folder(path);
}
