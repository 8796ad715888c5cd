/* Conveniences over libclang. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

/* Takes `text`. */
char *tl_clang_take(CXString text);
char *tl_clang_dup_name(CXCursor cursor);

/* For tables whose keys point to cursors. */
guint tl_clang_hash_cursor(gconstpointer cursor);
gboolean tl_clang_equal_cursors(gconstpointer a, gconstpointer b);

/* Of CXCursor. */
GArray *tl_clang_list_children(CXCursor cursor);
/* A null cursor if it has none. */
CXCursor tl_clang_get_first_child(CXCursor cursor);

/* What is written in the source for an instance of a template; otherwise `cursor` itself. */
CXCursor tl_clang_get_pattern(CXCursor cursor);

/* The written definition of a class type, through aliases; otherwise a null cursor. */
CXCursor tl_clang_get_class(CXType type);

gboolean tl_clang_is_class(enum CXCursorKind kind);
gboolean tl_clang_is_function(enum CXCursorKind kind);
/* That of a function template is the kind of its instances. */
enum CXCursorKind tl_clang_get_function_kind(CXCursor cursor);
