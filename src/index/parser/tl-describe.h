/* What the index says of one declaration. */
#pragma once

#include "tl-clang.h"
#include "tl-symbol.h"

/* "" for a type with no name. */
char *tl_describe_dup_name(CXCursor cursor, TlSymbolKind kind);
char *tl_describe_dup_signature(CXCursor cursor, TlSymbolKind kind);
char *tl_describe_dup_type(CXCursor cursor, TlSymbolKind kind);
TlSymbolFlags tl_describe_get_flags(CXCursor cursor, TlSymbolKind kind);

gboolean tl_describe_is_template(CXCursor cursor);
