/* The text is read both as a source and as a compile command. */
#include "fuzz.h"
#include "tl-includes.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_autofree char *path = g_canonicalize_filename("text.h", NULL);
    g_autofree char *folder = g_get_current_dir();
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);

    if (size == 0 || *words == NULL)
        return 0;
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, path);
    g_autoptr(TlIncludes) includes = tl_includes_new(&(TlSourceTree){paths});
    g_autoptr(TlParseFlags) flags = tl_parse_flags_new(TRUE);
    g_autoptr(TlCommand) command = tl_command_new((const char *const *)words, folder);
    tl_parse_flags_take_from(flags, command, (const char *[]){folder, NULL});

    g_auto(TlReads) reads = tl_includes_follow(includes, path, flags, TRUE);
    g_auto(GStrv) arguments = tl_parse_flags_dup_arguments(flags, FALSE);
    g_assert_cmpstr(reads.files->pdata[0], ==, path);
    for (char **word = arguments; *word != NULL; word++)
        g_assert_false(g_str_has_prefix(*word, "-fplugin") || g_str_equal(*word, "-load"));
    return 0;
}
