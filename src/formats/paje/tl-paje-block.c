#include "tl-paje-block.h"

#define EACH_BYTE G_GUINT64_CONSTANT(0x0101010101010101)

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

/* A file that was being written in a crash can end in zeros. */
static gboolean is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\0' || c == '\f' || c == '\v';
}

/* Every byte that can end a word is '#' or less, and eight are looked at at once. */
static const char *skip_word(const char *at) {
    for (;;) {
        guint64 bytes;

        memcpy(&bytes, at, sizeof bytes);
        bytes = GUINT64_FROM_LE(bytes);

        const guint64 low = (bytes - EACH_BYTE * ('#' + 1)) & ~bytes & EACH_BYTE * 0x80;
        if (low == 0) {
            at += sizeof bytes;
            continue;
        }
        at += __builtin_ctzll(low) / 8;
        if (G_LIKELY(*at == ' ' || *at == '\n') || *at == '#' || is_blank(*at))
            return at;
        at++;
    }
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
static const char *cut_line(const char *text, const char *at, TlPajeLine *line,
                            TlWordPlace *words) {
    TlWordPlace *next = words;

    while (*at != '\n') {
        TlWord word = {at};

        if (G_LIKELY((guchar)*at > '#') || !(is_blank(*at) || *at == '"' || *at == '#')) {
            at = skip_word(at);
            word.length = at - word.text;
        } else if (*at == '"') {
            at = cut_quoted(at, line, &word);
        } else {
            at = *at == '#' ? rawmemchr(at, '\n') : at + 1;
            continue;
        }
        *next++ = (TlWordPlace){word.text - text, word.length};
        at += *at == ' ';
    }
    line->n_words = next - words;
    return at;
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
        self->words = g_new(TlWordPlace, self->capacity + 1);
    }
    for (const char *at = text; at < end; at++, number++) {
        TlPajeLine *line = &self->lines[n_lines];

        *line = (TlPajeLine){.number = number, .first_word = n_words};
        at = cut_line(text, at, line, self->words + n_words);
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
        const guint32 start = words[first].offset + 1;
        words[count] =
            last > first ? (TlWordPlace){start, words[last].offset + words[last].length - 1 - start}
                         : words[first];
        first = last + 1;
    }
    line->n_words = n_words;
    return TRUE;
}
