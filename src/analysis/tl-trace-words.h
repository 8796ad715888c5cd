/* The times and containers of a trace, as its file has them. Names may not be UTF-8. */
#pragma once

#include "tl-trace.h"

/* With every digit that is known, a decimal point and no unit; tl_decimal_parse() reads it back. */
char *tl_words_dup_time(const TlTrace *trace, double time);
/* The same for the time between two. */
char *tl_words_dup_length(TlTimeRange range);

/* "1.250 – 1.500 s", with the digits that tell its ends apart. */
char *tl_words_dup_range(const TlTrace *trace, TlTimeRange range);

const char *tl_words_get_container(const TlTrace *trace, guint32 container);
/* The names of the containers around it, as "site / host"; empty in the root. */
char *tl_words_dup_ancestors(const TlTrace *trace, guint32 container);
