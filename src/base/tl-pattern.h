/* What to find in a text, compiled. Any thread may use it. */
#pragma once

#include <gio/gio.h>

typedef enum {
    TL_PATTERN_MATCH_CASE = 1 << 0,
    TL_PATTERN_WHOLE_WORDS = 1 << 1,
    TL_PATTERN_REGEX = 1 << 2,
} TlPatternFlags;

typedef struct {
    guint32 line;     /* from 1 */
    guint32 column;   /* in characters from 1 */
    char *excerpt;    /* UTF-8: the line without its indentation, or a part of a long one */
    guint32 lead;     /* characters of the excerpt that precede the match */
    guint32 n_marked; /* characters of the excerpt that match */
} TlPatternMatch;

typedef struct TlPattern TlPattern;

/* Fails on a faulty regular expression. */
TlPattern *tl_pattern_new(const char *text, TlPatternFlags flags, GError **error);
void tl_pattern_free(TlPattern *self);

/* Of TlPatternMatch. */
GArray *tl_pattern_matches_new(void);

/* Appends matches until there are `most`. Bytes that are not UTF-8 match nothing. It returns FALSE
 * if it gave up, because the expression takes too long on this text. */
gboolean tl_pattern_find(const TlPattern *self, const char *text, gsize size, guint most,
                         GArray *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlPattern, tl_pattern_free)
