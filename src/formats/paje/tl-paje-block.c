#include "tl-paje-block.h"

#include "tl-input.h"

enum {
    WINDOW = 64,
    USUAL_WORDS = 5
};

G_STATIC_ASSERT((int)TL_INPUT_PADDING >= WINDOW);

typedef guchar Bytes __attribute__((vector_size(16)));
typedef char Flags __attribute__((vector_size(16)));

/* One bit for each byte. */
typedef struct {
    guint64 newlines;
    guint64 blanks;
    guint64 others; /* quotes and comments */
} Marks;

void tl_paje_block_init(TlPajeBlock *self) {
    *self = (TlPajeBlock){.text = g_string_new(NULL)};
}

void tl_paje_block_clear(TlPajeBlock *self) {
    if (self->text != NULL)
        g_string_free(self->text, TRUE);
    g_free(self->lines);
    g_free(self->words);
    *self = (TlPajeBlock){0};
}

/* Control characters too: a file that was being written in a crash can end in zeros. */
static gboolean is_blank(char c) {
    return (guchar)c <= ' ';
}

static const char *cut_quoted(const char *at, TlPajeLine *line, TlWord *word) {
    const char *end = ++at;

    while (*end != '"' && *end != '\n')
        end++;
    line->has_open_quote = *end == '\n';
    *word = (TlWord){at, end - at - (*end == '\n' && end[-1] == '\r')};
    return end + (*end == '"');
}

/* Returns the newline. */
static const char *cut_any_line(const char *text, const char *at, TlPajeLine *line,
                                TlWordPlace *words) {
    while (*at != '\n') {
        TlWord word = {at};

        if (is_blank(*at) || *at == '#') {
            at = *at == '#' ? rawmemchr(at, '\n') : at + 1;
            continue;
        }
        if (*at == '"') {
            at = cut_quoted(at, line, &word);
        } else {
            while ((guchar)*at > ' ' && *at != '#')
                at++;
            word.length = at - word.text;
        }
        words[line->n_words++] = (TlWordPlace){word.text - text, word.text + word.length - text};
    }
    return at;
}

static guint64 gather(Flags flags) {
#ifdef __SSE2__
    return (guint)__builtin_ia32_pmovmskb128(flags);
#else
    guint64 bits = 0;
    for (guint i = 0; i < sizeof flags; i++)
        bits |= (guint64)(flags[i] & 1) << i;
    return bits;
#endif
}

/* Not every x86-64 has an instruction for it, so the builtin would be a call. */
static inline guint count_bits(guint64 bits) {
    const guint64 each = G_GUINT64_CONSTANT(0x0101010101010101);

    bits -= bits >> 1 & each * 0x55;
    bits = (bits & each * 0x33) + (bits >> 2 & each * 0x33);
    return ((bits + (bits >> 4)) & each * 0x0f) * each >> 56;
}

static inline void add_marks(Marks *marks, const char *at, guint first) {
#pragma GCC unroll 2
    for (guint offset = first; offset < first + WINDOW / 2; offset += sizeof(Bytes)) {
        Bytes bytes;

        memcpy(&bytes, at + offset, sizeof bytes);
        marks->newlines |= gather((Flags)(bytes == '\n')) << offset;
        marks->blanks |= gather((Flags)(bytes <= ' ')) << offset;
        marks->others |= gather((Flags)((bytes | 1) == '#')) << offset;
    }
}

/* Most lines are short and have no quotes. Those are cut with hardly a branch, since the kind of
 * the next line cannot be predicted. Returns the newline, or NULL for any other line. */
static const char *cut_plain_line(const char *text, const char *at, TlPajeLine *line,
                                  TlWordPlace *words) {

    Marks marks = {0};

    add_marks(&marks, at, 0);
    if (marks.newlines == 0)
        add_marks(&marks, at, WINDOW / 2);

    const guint64 in_line = (marks.newlines - 1) & ~marks.newlines;
    if (in_line >> (WINDOW - 2 * USUAL_WORDS - 1) != 0 || (marks.others & in_line) != 0)
        return NULL;

    /* Words start and end in turn at the edges. Those after the line are there to be found by a
     * line with fewer than the usual words. */
    const guint64 letters = ~marks.blanks & in_line;
    const guint64 own_edges = letters ^ letters << 1;
    guint64 edges = own_edges | ~in_line << 1;
    const guint32 offset = at - text;
    const TlWordPlace *end = words + (line->n_words = count_bits(own_edges) / 2);
    do {
#pragma GCC unroll 5
        for (guint i = 0; i < USUAL_WORDS; i++, words++) {
            words->start = offset + __builtin_ctzll(edges);
            edges &= edges - 1;
            words->end = offset + __builtin_ctzll(edges);
            edges &= edges - 1;
        }
    } while (words < end);
    return at + __builtin_ctzll(marks.newlines);
}

void tl_paje_block_cut(TlPajeBlock *self) {
    const char *text = self->text->str;
    const char *end = text + self->text->len;
    guint32 n_words = 0;
    guint32 n_lines = 0;
    guint32 number = 0;

    /* A word and what ends it take two bytes. Only the part that is used becomes memory. */
    if (self->capacity <= self->text->len / 2) {
        self->capacity = self->text->len;
        g_free(self->lines);
        g_free(self->words);
        self->lines = g_new(TlPajeLine, self->capacity + 1);
        self->words = g_new(TlWordPlace, self->capacity + USUAL_WORDS);
    }
    for (const char *at = text; at < end; at++, number++) {
        TlPajeLine *line = &self->lines[n_lines];

        *line = (TlPajeLine){.number = number, .first_word = n_words};
        const char *newline = cut_plain_line(text, at, line, self->words + n_words);
        at = newline != NULL ? newline : cut_any_line(text, at, line, self->words + n_words);
        n_words += line->n_words;
        n_lines += line->n_words > 0;
    }
    self->n_lines = n_lines;
    self->n_all_lines = number;
}

/* The last word of the group that starts at `first`. */
static guint32 find_group_end(const TlPajeBlock *self, const TlPajeLine *line, guint32 first) {
    const TlWord opening = tl_paje_block_get_word(self, line, first);

    if (opening.length == 0 || opening.text[0] != '\'')
        return first;
    for (guint32 last = first; last < line->n_words; last++) {
        const TlWord word = tl_paje_block_get_word(self, line, last);
        if (word.length > (last == first) && word.text[word.length - 1] == '\'')
            return last;
    }
    return line->n_words;
}

gboolean tl_paje_block_join_quoted(TlPajeBlock *self, TlPajeLine *line, guint32 n_words) {
    TlWordPlace *words = self->words + line->first_word;
    guint32 count = 0;
    guint32 first = 0;

    for (; first < line->n_words; count++)
        first = find_group_end(self, line, first) + 1;
    if (count != n_words || first > line->n_words)
        return FALSE;

    for (first = count = 0; first < line->n_words; count++) {
        const guint32 last = find_group_end(self, line, first);
        words[count] = last > first ? (TlWordPlace){words[first].start + 1, words[last].end - 1}
                                    : words[first];
        first = last + 1;
    }
    line->n_words = n_words;
    return TRUE;
}
