#include "tl-file-kind.h"

#include <ar.h>
#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

static gboolean is_among(const char *word, const char *const *words) {
    for (; *words != NULL; words++)
        if (g_ascii_strcasecmp(word, *words) == 0)
            return TRUE;
    return FALSE;
}

TlFileKind tl_file_kind_of(const char *path) {
    static const char *const sources[] = {
        "c",   "cc",  "cpp", "cxx", "c++", "h",   "hh",  "hpp", "hxx", "h++", "inc",
        "inl", "ipp", "tcc", "tpp", "def", "f",   "for", "ftn", "f77", "f90", "f95",
        "f03", "f08", "fh",  "fi",  "s",   "asm", "cu",  "cuh", "l",   "y",   NULL};
    static const char *const objects[] = {"o", "lo", "la", "d", "gch", "pch", "dwo", NULL};
    static const char *const modules[] = {"mod", "smod", NULL};
    static const char *const make_suffixes[] = {"mk", "mak", "make", NULL};
    static const char *const scripts[] = {"CMakeLists.txt", "meson.build", "meson_options.txt",
                                          "meson.options", NULL};
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    const char *suffix = dot != NULL ? dot + 1 : "";

    if (g_str_has_suffix(name, "~"))
        return TL_FILE_OTHER;
    if (g_ascii_strncasecmp(name, "makefile", strlen("makefile")) == 0 ||
        g_str_equal(name, "GNUmakefile") || g_str_has_prefix(name, "Make.") ||
        g_str_equal(name, "make.inc") || is_among(suffix, make_suffixes))
        return TL_FILE_MAKEFILE;
    if (is_among(name, scripts) || g_str_equal(suffix, "cmake"))
        return TL_FILE_BUILD_SCRIPT;
    /* An editor's lock or swap file is no source. */
    if (is_among(suffix, sources))
        return name[0] != '.' ? TL_FILE_SOURCE : TL_FILE_OTHER;
    if (is_among(suffix, objects))
        return TL_FILE_OBJECT;
    if (is_among(suffix, modules))
        return TL_FILE_FORTRAN_MODULE;
    if (g_str_equal(suffix, "a"))
        return TL_FILE_ARCHIVE;
    if (g_str_equal(suffix, "so") || strstr(name, ".so.") != NULL)
        return TL_FILE_SHARED_LIBRARY;
    return TL_FILE_OTHER;
}

TlLanguage tl_file_language_of(const char *path) {
    static const char *const cxx[] = {"C", "cc", "cpp", "cxx", "c++", "CPP", NULL};
    static const char *const fortran[] = {"f", "for", "ftn", "f90", "f95", "f03", "f08", NULL};

    if (tl_file_kind_of(path) != TL_FILE_SOURCE)
        return TL_LANGUAGE_NONE;

    const char *suffix = strrchr(path, '.') + 1;
    if (g_str_equal(suffix, "c"))
        return TL_LANGUAGE_C;
    if (g_strv_contains(cxx, suffix))
        return TL_LANGUAGE_CXX;
    return is_among(suffix, fortran) ? TL_LANGUAGE_FORTRAN : TL_LANGUAGE_NONE;
}

gboolean tl_file_is_program(const char *path) {
    if (tl_file_kind_of(path) != TL_FILE_OTHER)
        return FALSE;
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return FALSE;

    Elf64_Ehdr header;
    const gboolean is_program = read(fd, &header, sizeof header) == sizeof header &&
                                memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
                                (header.e_type == ET_EXEC || header.e_type == ET_DYN);
    close(fd);
    return is_program;
}

char *tl_file_dup_stem(const char *path) {
    char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    return name;
}

/* `names` are as an archive holds them: each ends in a slash, and a line break may follow. */
static gboolean has_stem(const char *names, gsize length, GHashTable *stems) {
    g_autofree char *text = g_strndup(names, length);
    g_auto(GStrv) words = g_strsplit_set(text, "/\n", -1);

    for (char **word = words; *word != NULL; word++) {
        g_autofree char *stem = tl_file_dup_stem(*word);
        if (g_str_has_suffix(*word, ".o") && g_hash_table_contains(stems, stem))
            return TRUE;
    }
    return FALSE;
}

gboolean tl_file_archive_has_stem(const char *path, GHashTable *stems) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const gsize length = file != NULL ? g_mapped_file_get_length(file) : 0;
    struct ar_hdr member;

    for (gsize at = SARMAG; at + sizeof member <= length;) {
        const char *bytes = g_mapped_file_get_contents(file);
        memcpy(&member, bytes + at, sizeof member);
        at += sizeof member;

        g_autofree char *digits = g_strndup(member.ar_size, sizeof member.ar_size);
        const gsize size = MIN(g_ascii_strtoull(digits, NULL, 10), length - at);
        const gboolean lists_long_names = memcmp(member.ar_name, "//", 2) == 0;
        if (lists_long_names ? has_stem(bytes + at, size, stems)
                             : has_stem(member.ar_name, sizeof member.ar_name, stems))
            return TRUE;
        at += size + size % 2;
    }
    return FALSE;
}
