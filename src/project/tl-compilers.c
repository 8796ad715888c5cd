#include "tl-compilers.h"

#include "tl-files.h"
#include "tl-install.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Such as gcc, x86_64-linux-gnu-g++-12 and mpicc.openmpi. */
#define COMPILER_NAME                                                                              \
    "(?:(?:[\\w.]+-)+(?:gcc|g\\+\\+|gfortran|clang|clang\\+\\+)|"                                  \
    "cc|c\\+\\+|c89|c99|gcc|g\\+\\+|clang|clang\\+\\+|gfortran|f77|f95|"                           \
    "mpi(?:cc|CC|cxx|c\\+\\+|gcc|gxx|g\\+\\+|fort|f77|f90)(?:\\.\\w+)?)(?:-[0-9.]+)?"

static gboolean is_executable(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

GPtrArray *tl_compilers_find(const TlHost *host) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^" COMPILER_NAME "$", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return host->find_programs(host, pattern);
}

static gboolean add_link(const char *folder, const char *named_like, const char *target,
                         GError **error) {
    g_autofree char *name = g_path_get_basename(named_like);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return symlink(target, path) == 0 || errno == EEXIST ||
           tl_files_fail_to_write(path, errno, error);
}

gboolean tl_compilers_make_links(const char *folder, const GPtrArray *compilers,
                                 gboolean keeps_names, GError **error) {
    g_autofree char *wrapper = tl_install_dup_path(TL_INSTALL_COMPILER_WRAPPER);
    if (!is_executable(wrapper)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("Tautline’s compiler wrapper “%s” is missing. Install Tautline again."),
                    wrapper);
        return FALSE;
    }
    if (!tl_files_make_folder(folder, error) || !add_link(folder, wrapper, wrapper, error))
        return FALSE;
    for (guint i = 0; compilers != NULL && i < compilers->len; i++)
        if (!add_link(folder, ((const TlHostProgram *)compilers->pdata[i])->path, wrapper, error))
            return FALSE;
    return !keeps_names || add_link(folder, "strip", "/bin/true", error);
}

char *tl_compilers_dup_fingerprint(const GPtrArray *compilers) {
    g_autofree char *wrapper = tl_install_dup_path(TL_INSTALL_COMPILER_WRAPPER);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = g_string_new(NULL);
    GStatBuf status;

    for (guint i = 0; i < compilers->len; i++) {
        const TlHostProgram *compiler = compilers->pdata[i];
        char *name = strrchr(compiler->path, '/');
        if (name != NULL && g_hash_table_add(seen, name))
            g_string_append_printf(text, "%s %s\n", name, compiler->stamp);
    }
    if (g_stat(wrapper, &status) == 0)
        g_string_append_printf(text, "%s %ld %ld\n", wrapper, (long)status.st_size,
                               (long)status.st_mtime);
    return g_string_free(text, FALSE);
}

GString *tl_compilers_wrap_paths(const char *text, gssize length) {
    /* The start of a value or a recipe, perhaps ccache, and then a path. */
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?:[ \\t]*(?:export +|override +)?[\\w.]+[ \\t]*[:?]*=[ \\t]*|\\t[@-]*)"
                    "(?:ccache +)?([^\\s=-]\\S*/" COMPILER_NAME "|/" COMPILER_NAME ")(?=\\s|$)",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *wrapped = g_string_new_len(text, length);
    gssize added = 0;

    g_regex_match_full(pattern, text, length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        int start;

        /* A folder may be named gcc too. The path may hold a variable, or be another host's. */
        if (is_executable(path) ||
            (strstr(path, "/bin/") != NULL && !g_file_test(path, G_FILE_TEST_EXISTS))) {
            g_match_info_fetch_pos(match, 1, &start, NULL);
            g_string_insert(wrapped, start + added, "tautline-cc ");
            added += (gssize)strlen("tautline-cc ");
        }
    }
    return wrapped;
}
