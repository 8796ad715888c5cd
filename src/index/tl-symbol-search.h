/* Finds symbols by part of their name. */
#pragma once

#include "tl-code.h"

/* TlSymbol pointers, the best `limit` first: whole names, then beginnings, then parts, and the
 * user's before a library's. Each word of `text` must occur in the qualified name, in any case. It
 * is as slow as tl_code_get_symbols() the first time, and then takes a few milliseconds. */
GPtrArray *tl_symbol_search(TlCode *code, const char *text, guint limit);
