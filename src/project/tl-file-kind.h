/* What a file in a project is, as far as building goes. */
#pragma once

#include <glib.h>

typedef enum {
    TL_FILE_OTHER,
    TL_FILE_SOURCE, /* headers too */
    TL_FILE_MAKEFILE,
    TL_FILE_BUILD_SCRIPT, /* Meson's or CMake's */
    TL_FILE_OBJECT,       /* and what else a compiler leaves, such as dependency lists */
    TL_FILE_ARCHIVE,
    TL_FILE_SHARED_LIBRARY,
    TL_FILE_FORTRAN_MODULE,
} TlFileKind;

typedef enum {
    TL_LANGUAGE_C,
    TL_LANGUAGE_CXX,
    TL_LANGUAGE_FORTRAN,
    TL_LANGUAGE_NONE, /* headers too */
} TlLanguage;

/* Both by name alone. */
TlFileKind tl_file_kind_of(const char *path);
TlLanguage tl_file_language_of(const char *path);

/* Whether the file is a compiled program, and neither a script nor a library. */
gboolean tl_file_is_program(const char *path);

/* The name without folder and suffixes. */
char *tl_file_dup_stem(const char *path);

/* Whether a member of a static library has one of a set of stems. */
gboolean tl_file_archive_has_stem(const char *path, GHashTable *stems);
