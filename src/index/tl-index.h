/* Reads the source index as one update left it. It is counted by reference, and any thread may use
 * it. Symbols and strings live as long as it does, and one id always gives the same pointer. A
 * question that cannot be answered, because the file is gone or damaged, gets an empty answer.
 *
 * Those marked as slow take time in proportion to the project or to their answer: ask them on a
 * worker. The others take well under a millisecond. */
#pragma once

#include "tl-symbol.h"

typedef struct TlIndex TlIndex;

/* A file that could not be indexed whole. */
typedef struct {
    const char *file;
    guint32 line;
    const char *message; /* a sentence that names the cause */
} TlIndexProblem;

/* `folder` is where updates store it. With NULL, or before the first update, it is empty. */
TlIndex *tl_index_open(const char *folder);
TlIndex *tl_index_ref(TlIndex *self);
void tl_index_unref(TlIndex *self);

/* Makes many questions in a row several times quicker. Updates then wait until it is freed. */
void tl_index_hold(TlIndex *self);

gboolean tl_index_is_empty(const TlIndex *self);

/* NULL if there is none. */
const TlSymbol *tl_index_get_symbol(TlIndex *self, TlSymbolId id);
const TlSymbol *tl_index_find_file(TlIndex *self, const char *file);

/* The innermost function or class whose definition holds a line; NULL if there is none. */
const TlSymbol *tl_index_find_enclosing(TlIndex *self, const char *file, guint32 line);

/* The caller owns each array. The next four hold TlSymbol pointers. */

/* `name` is a symbol's own, with as many of its qualifiers and with its signature if wished. */
GPtrArray *tl_index_find_symbols(TlIndex *self, const char *name);
/* Those whose parent it is, in the order of the text. Inherited ones are not among them. */
GPtrArray *tl_index_list_members(TlIndex *self, TlSymbolId id);
/* The definitions in a file, in order. Each has that file as its place, so for a symbol with
 * several definitions it may differ from what tl_index_get_symbol() gives. */
GPtrArray *tl_index_list_definitions(TlIndex *self, const char *file);
/* Every symbol, those of libraries that are used included. Slow the first time. */
GPtrArray *tl_index_list_symbols(TlIndex *self);

/* Of TlRelation, each symbol once. Callees and bases are in the order of the text. */
GArray *tl_index_list_related(TlIndex *self, TlSymbolId id, TlRelationKind kind);
/* Their number, which is quick even where they are many. */
guint tl_index_count_related(TlIndex *self, TlSymbolId id, TlRelationKind kind);

/* TlSymbol pointers: the related ones, theirs and so on, nearest first. Slow. */
GPtrArray *tl_index_list_lineage(TlIndex *self, TlSymbolId id, TlRelationKind kind);

/* The next three hold TlOccurrence, ordered by place. */

/* Where to jump to: the definitions, or else the declarations. */
GArray *tl_index_list_targets(TlIndex *self, TlSymbolId id);
/* Definitions, declarations and uses. Slow. */
GArray *tl_index_list_references(TlIndex *self, TlSymbolId id);
/* Every name in a file, and the file name of each #include. Slow. */
GArray *tl_index_list_occurrences(TlIndex *self, const char *file);

/* Whether these are the bytes that were indexed, so that places in the file hold. */
gboolean tl_index_has_text(TlIndex *self, const char *file, const char *bytes, gsize length);

/* The mangled name of a C++ function that is no template, or else "". */
char *tl_index_dup_linkage(TlIndex *self, TlSymbolId id);

/* Of TlIndexProblem. */
GArray *tl_index_list_problems(TlIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlIndex, tl_index_unref)
