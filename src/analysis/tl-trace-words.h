/* The times and containers of a trace, as its file has them. Names may not be UTF-8. */
#pragma once

#include "tl-trace.h"

/* From its start to its end. Containers are often dated 0 where other times are dates, so then it
 * starts with its first state, event, step or link. */
TlTimeRange tl_words_get_span(const TlTrace *trace);

/* With every digit that is known, a decimal point and no unit; tl_decimal_parse() reads it back. */
char *tl_words_dup_time(const TlTrace *trace, double time);
/* The same for the time between two. */
char *tl_words_dup_length(TlTimeRange range);

/* Drops the digits of a dragged range that mean nothing: those below a nanosecond, unless it is
 * itself that short. */
TlTimeRange tl_words_round_range(const TlTrace *trace, TlTimeRange range);

/* "1.250 – 1.500 s", with the digits that tell its ends apart. */
char *tl_words_dup_range(const TlTrace *trace, TlTimeRange range);

const char *tl_words_get_container(const TlTrace *trace, guint32 container);
/* The names of the containers around it, as "site / host"; empty in the root. */
char *tl_words_dup_ancestors(const TlTrace *trace, guint32 container);
