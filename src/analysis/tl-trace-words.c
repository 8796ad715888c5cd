#include "tl-trace-words.h"

#include "tl-profile.h"

#include <float.h>
#include <math.h>

enum {
    LONG_DOUBLE_DIGITS = 19,
    MOST_DECIMALS = 24,
    RANGE_DIGITS = 3 /* of its length */
};

TlTimeRange tl_words_get_span(const TlTrace *trace) {
    const TlTraceFacts *facts = trace->facts;
    return (TlTimeRange){facts->origin != 0 ? facts->activity.from : facts->extent.from,
                         facts->extent.to};
}

/* How many decimals a number as large as `size` has within its first `digits` digits. */
static int count_decimals(double size, int digits) {
    return (int)fmin(fmax(digits - 1 - floor(log10(fabs(size))), 0), MOST_DECIMALS);
}

static char *dup_trimmed(long double number, int decimals) {
    char *text = g_strdelimit(g_strdup_printf("%.*Lf", decimals, number), ",", '.');
    char *last = strchr(text, '\0') - 1;

    while (decimals > 0 && *last == '0')
        *last-- = '\0';
    if (*last == '.')
        *last = '\0';
    return text;
}

/* A double cannot hold the nanoseconds of a date. */
static long double add_origin(const TlTrace *trace, double time) {
    return (long double)trace->facts->origin + time;
}

char *tl_words_dup_time(const TlTrace *trace, double time) {
    const long double moment = add_origin(trace, time);
    const int known = count_decimals(time, DBL_DIG);
    const int held = count_decimals((double)moment, LONG_DOUBLE_DIGITS);

    return dup_trimmed(moment, MIN(known, held));
}

char *tl_words_dup_length(TlTimeRange range) {
    return dup_trimmed(range.to - range.from,
                       count_decimals(fmax(fabs(range.from), fabs(range.to)), DBL_DIG));
}

TlTimeRange tl_words_round_range(const TlTrace *trace, TlTimeRange range) {
    const char *unit = tl_trace_get_text(trace, trace->facts->unit);
    const double nanoseconds = g_str_equal(unit, TL_UNIT_MILLISECONDS) ? 1e6 : 1e9;
    const double scale =
        fmax(nanoseconds, exp10(count_decimals(range.to - range.from, RANGE_DIGITS)));

    return (TlTimeRange){round(range.from * scale) / scale, round(range.to * scale) / scale};
}

char *tl_words_dup_range(const TlTrace *trace, TlTimeRange range) {
    const int decimals = count_decimals(range.to - range.from, RANGE_DIGITS);

    return g_strdup_printf("%.*Lf – %.*Lf %s", decimals, add_origin(trace, range.from), decimals,
                           add_origin(trace, range.to),
                           tl_trace_get_text(trace, trace->facts->unit));
}

const char *tl_words_get_container(const TlTrace *trace, guint32 container) {
    return tl_trace_get_text(trace, trace->containers[container].name);
}

char *tl_words_dup_ancestors(const TlTrace *trace, guint32 container) {
    GString *text = g_string_new(NULL);

    for (guint32 id = trace->containers[container].parent; id != TL_NO_ID && id != TL_TRACE_ROOT;
         id = trace->containers[id].parent) {
        g_string_prepend(text, text->len > 0 ? " / " : "");
        g_string_prepend(text, tl_words_get_container(trace, id));
    }
    return g_string_free(text, FALSE);
}
