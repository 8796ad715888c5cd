/* A block of a trace's text, cut into lines and words. Blocks are cut on many threads at once. */
#pragma once

#include <glib.h>
#include <xxhash.h>

typedef struct {
    const char *text;
    guint32 length;
} TlWord;

typedef struct {
    guint32 start;
    guint32 end;
} TlWordPlace;

typedef struct TlPajeDefinition TlPajeDefinition;

/* One that has words. */
typedef struct {
    guint32 number; /* in the block, from 0 */
    guint32 first_word;
    guint32 n_words;
    gboolean has_open_quote;
    const TlPajeDefinition *definition; /* NULL if it was not known yet */
    double time;
    guint64 place; /* see tl-paje-places.h */
} TlPajeLine;

typedef struct {
    GString *text;
    TlPajeLine *lines;
    guint32 n_lines;
    guint32 n_all_lines; /* with the blank ones and comments */
    TlWordPlace *words;
    gsize capacity;
} TlPajeBlock;

void tl_paje_block_init(TlPajeBlock *self);
void tl_paje_block_clear(TlPajeBlock *self);

/* Its text is as tl_input_read_lines() leaves it. */
void tl_paje_block_cut(TlPajeBlock *self);

/* Joins the words between single quotes, which ViTE allows, if that leaves `n_words`. */
gboolean tl_paje_block_join_quoted(TlPajeBlock *self, TlPajeLine *line, guint32 n_words);

static inline TlWord tl_paje_block_get_word(const TlPajeBlock *self, const TlPajeLine *line,
                                            guint32 index) {
    const TlWordPlace place = self->words[line->first_word + index];
    return (TlWord){self->text->str + place.start, place.end - place.start};
}

static inline gboolean tl_word_is(TlWord word, const char *text) {
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

/* Eight bytes may be read from the start of any word. */
static inline guint64 tl_word_get_head(TlWord word) {
    guint64 bytes;

    memcpy(&bytes, word.text, sizeof bytes);
    bytes = GUINT64_FROM_LE(bytes);
    return word.length < sizeof bytes ? bytes & ((G_GUINT64_CONSTANT(1) << 8 * word.length) - 1)
                                      : bytes;
}

/* A short word is its own hash. */
static inline guint64 tl_word_hash(TlWord word) {
    return word.length <= sizeof(guint64) ? tl_word_get_head(word)
                                          : XXH3_64bits(word.text, word.length);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlPajeBlock, tl_paje_block_clear)
