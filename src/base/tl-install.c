#include "tl-install.h"

#include "tl-config.h"

#include <glib.h>

/* Build folders hold this file; the deepest program in one is this many folders down. */
#define BUILD_MARKER "data/uninstalled.ini"
enum {
    DEEPEST_PROGRAM = 3
};

static char *dup_build_folder(const char *program_folder, const char *key) {
    g_autoptr(GString) folder = g_string_new(program_folder);
    g_autoptr(GKeyFile) keys = g_key_file_new();

    for (int level = 0; level <= DEEPEST_PROGRAM; level++) {
        g_autofree char *marker = g_build_filename(folder->str, BUILD_MARKER, NULL);
        if (g_key_file_load_from_file(keys, marker, G_KEY_FILE_NONE, NULL))
            return g_key_file_get_value(keys, "Folders", key, NULL);
        g_string_append(folder, "/..");
    }
    return NULL;
}

char *tl_install_dup_path(TlInstallFile file) {
    static const struct {
        const char *build_key;
        const char *installed_folder;
        const char *name;
    } places[] = {
        [TL_INSTALL_COMPILER_WRAPPER] = {"recorder", ".", "tautline-cc"},
        [TL_INSTALL_RUNTIME] = {"recorder", TL_LIBDIR_FROM_BIN, "libtautline-rt.so"},
        [TL_INSTALL_PARSER] = {"index", TL_LIBDIR_FROM_BIN, "tautline-parser"},
        [TL_INSTALL_EXAMPLE] = {"data", TL_DATADIR_FROM_BIN, "examples/grid"},
        [TL_INSTALL_TEMPLATES] = {"data", TL_DATADIR_FROM_BIN, "templates"},
        [TL_INSTALL_CMAKE_SCRIPT] = {"data", TL_DATADIR_FROM_BIN, "measured-build.cmake"},
        [TL_INSTALL_HOST_SCRIPT] = {"hosts", TL_LIBDIR_FROM_BIN, "start-agent.sh"},
        [TL_INSTALL_HOST_KIT] = {"hosts", TL_LIBDIR_FROM_BIN, "host-kit.sh"},
        [TL_INSTALL_ASKPASS] = {"hosts", TL_LIBDIR_FROM_BIN, "tautline-askpass"},
    };
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *program_folder = g_path_get_dirname(program);
    g_autofree char *folder = dup_build_folder(program_folder, places[file].build_key);

    if (folder == NULL)
        folder = g_canonicalize_filename(places[file].installed_folder, program_folder);
    return g_build_filename(folder, places[file].name, NULL);
}
