/* Finds symbols by part of their name. */
#pragma once

#include "tl-code.h"

/* How a search's last word lies in a name. Lower is better. */
typedef enum {
    TL_FIT_WHOLE,
    TL_FIT_BEGINNING,
    TL_FIT_PART,
    TL_FIT_QUALIFIER,
    TL_FIT_NONE, /* one of the words is missing */
} TlFit;

/* The words of a search, in lower case. */
GStrv tl_search_split(const char *text);

/* `lower` is a qualified name or a path in lower case, which ends in a name of `own_length`. */
TlFit tl_search_get_fit(GStrv words, const char *lower, gsize own_length);

/* For each of tl_code_get_symbols(), whether its qualified name has every word. */
guint8 *tl_symbol_filter(TlCode *code, GStrv words);

/* TlSymbol pointers, the best `limit` first: whole names, then beginnings, then parts, and the
 * user's before a library's. Each word of `text` must occur in the qualified name, in any case. It
 * is as slow as tl_code_get_symbols() the first time, and then takes a few milliseconds. */
GPtrArray *tl_symbol_search(TlCode *code, const char *text, guint limit);
