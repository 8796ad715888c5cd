#include "tl-pattern.h"

#include <glib/gi18n.h>

/* GRegex cannot be given text that may be invalid UTF-8. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    MOST_BYTES_BEFORE = 60,
    MOST_BYTES_FROM_MATCH = 160
};

struct TlPattern {
    pcre2_code *code;
};

/* Counts lines and characters from one match to the next. */
typedef struct {
    const char *at;
    const char *line_start;
    guint32 line;
    guint32 column;
} Reader;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pcre2_compile_context, pcre2_compile_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pcre2_match_data, pcre2_match_data_free)

TlPattern *tl_pattern_new(const char *text, TlPatternFlags flags, GError **error) {
    g_autoptr(pcre2_compile_context) context = pcre2_compile_context_create(NULL);
    const gboolean is_regex = (flags & TL_PATTERN_REGEX) != 0;
    const gboolean is_whole = (flags & TL_PATTERN_WHOLE_WORDS) != 0;
    guint32 options = is_regex ? PCRE2_MULTILINE : PCRE2_LITERAL;
    int fault = 0;
    PCRE2_SIZE fault_offset = 0;

    /* Bytes are matched faster than characters, and plain ASCII needs no more. */
    if (is_regex || !g_str_is_ascii(text))
        options |= PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
    if (!(flags & TL_PATTERN_MATCH_CASE))
        options |= PCRE2_CASELESS;
    if (is_regex)
        options |= PCRE2_UCP;
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    pcre2_set_compile_extra_options(context, is_whole ? PCRE2_EXTRA_MATCH_WORD : 0);

    /* Only an expression can know that é is a letter. */
    if (is_whole && !is_regex && !g_str_is_ascii(text)) {
        g_autofree char *escaped = g_regex_escape_string(text, -1);
        return tl_pattern_new(escaped, flags | TL_PATTERN_REGEX, error);
    }

    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, options, &fault,
                                     &fault_offset, context);
    if (code == NULL) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(fault, message, sizeof message);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("The expression is faulty: %s."), (const char *)message);
        return NULL;
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);

    TlPattern *self = g_new(TlPattern, 1);
    self->code = code;
    return self;
}

void tl_pattern_free(TlPattern *self) {
    pcre2_code_free(self->code);
    g_free(self);
}

static void clear_match(gpointer data) {
    g_free(((TlPatternMatch *)data)->excerpt);
}

GArray *tl_pattern_matches_new(void) {
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(TlPatternMatch));

    g_array_set_clear_func(matches, clear_match);
    return matches;
}

/* A byte that is not UTF-8 counts as one, as it does in Latin-1. */
static guint32 count_characters(const char *from, const char *to) {
    g_autofree char *valid = g_utf8_make_valid(from, to - from);
    return (guint32)g_utf8_strlen(valid, -1);
}

static void read_up_to(Reader *reader, const char *place) {
    const char *newline = NULL;

    while ((newline = memchr(reader->at, '\n', place - reader->at)) != NULL) {
        reader->at = reader->line_start = newline + 1;
        reader->line++;
        reader->column = 1;
    }
    reader->column += count_characters(reader->at, place);
    reader->at = place;
}

static gboolean is_within_character(const char *byte) {
    return (*byte & 0xc0) == 0x80;
}

static TlPatternMatch describe(const Reader *reader, const char *match_end, const char *text_end) {
    const char *start = reader->at - MIN(reader->at - reader->line_start, MOST_BYTES_BEFORE);
    const char *end = reader->at;

    while (start < reader->at && (g_ascii_isspace(*start) || is_within_character(start)))
        start++;
    while (end < text_end && *end != '\n' && *end != '\r' &&
           (end - reader->at < MOST_BYTES_FROM_MATCH ||
            (is_within_character(end) && end - reader->at < MOST_BYTES_FROM_MATCH + 3)))
        end++;
    return (TlPatternMatch){reader->line, reader->column, g_utf8_make_valid(start, end - start),
                            count_characters(start, reader->at),
                            count_characters(reader->at, MIN(match_end, end))};
}

gboolean tl_pattern_find(const TlPattern *self, const char *text, gsize size, guint most,
                         GArray *matches) {
    g_autoptr(pcre2_match_data) found = pcre2_match_data_create(1, NULL);
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(found);
    const gsize mark = strlen(BYTE_ORDER_MARK);

    if (size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0) {
        text += mark;
        size -= mark;
    }

    Reader reader = {text, text, 1, 1};
    for (PCRE2_SIZE from = 0; matches->len < most && from < size; from = bounds[1]) {
        const int result =
            pcre2_match(self->code, (PCRE2_SPTR)text, size, from, PCRE2_NOTEMPTY, found, NULL);
        if (result < 0)
            return result == PCRE2_ERROR_NOMATCH;

        read_up_to(&reader, text + bounds[0]);
        const TlPatternMatch match = describe(&reader, text + bounds[1], text + size);
        g_array_append_val(matches, match);
    }
    return TRUE;
}
