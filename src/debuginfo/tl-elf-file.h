/* An executable or library on disk, with its separate debug file. Addresses are the file's own. */
#pragma once

#include "tl-spans.h"

#include <elfutils/libdw.h>

typedef struct {
    TlSpan span;
    const char *name;
    const char *unit; /* the source file of a local symbol, or NULL */
    int preference;   /* among aliases, the lowest wins */
} TlElfSymbol;

typedef struct TlElfFile TlElfFile;

TlElfFile *tl_elf_file_open(const char *path, GError **error);
void tl_elf_file_free(TlElfFile *self);

gboolean tl_elf_file_has_build_id(const TlElfFile *self, const guint8 *id, gsize size);

/* Whether it is a program that runs without the dynamic loader. */
gboolean tl_elf_file_is_static(const TlElfFile *self);
gboolean tl_elf_file_is_stripped(TlElfFile *self);

const TlElfSymbol *tl_elf_file_find_symbol(TlElfFile *self, guint64 address);

/* By the unwinding tables, for code without symbols. 0 if they do not say. */
guint64 tl_elf_file_find_function_start(const TlElfFile *self, guint64 address);
guint64 tl_elf_file_get_entry(const TlElfFile *self);
gboolean tl_elf_file_is_in_plt(const TlElfFile *self, guint64 address);

/* NULL without debug information. */
Dwarf *tl_elf_file_get_dwarf(const TlElfFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlElfFile, tl_elf_file_free)
