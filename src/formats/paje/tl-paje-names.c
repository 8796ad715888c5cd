#include "tl-paje-names.h"

enum {
    FIRST_BITS = 8,
    TEXT_BLOCK_SIZE = 16384
};

typedef struct {
    guint64 key;      /* a short word itself, or a long one's hash */
    const char *text; /* of a long one */
    guint32 scope;
    guint32 length;
    guint32 id_plus_one; /* 0 in a free slot */
    gboolean is_offered;
} Slot;

struct TlPajeNames {
    Slot *slots;
    guint bits;
    gsize used;
    GStringChunk *texts;
};

TlPajeNames *tl_paje_names_new(void) {
    TlPajeNames *self = g_new(TlPajeNames, 1);

    *self = (TlPajeNames){g_new0(Slot, 1 << FIRST_BITS), FIRST_BITS, 0,
                          g_string_chunk_new(TEXT_BLOCK_SIZE)};
    return self;
}

void tl_paje_names_free(TlPajeNames *self) {
    g_string_chunk_free(self->texts);
    g_free(self->slots);
    g_free(self);
}

G_ALWAYS_INLINE static inline Slot *find_slot(const TlPajeNames *self, guint32 scope, TlWord word,
                                              guint64 key) {
    const guint64 mixed = (key + scope * G_GUINT64_CONSTANT(0xd6e8feb86659fd93)) *
                          G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    const gsize mask = ((gsize)1 << self->bits) - 1;

    for (gsize i = mixed >> (64 - self->bits);; i = (i + 1) & mask) {
        Slot *slot = &self->slots[i];
        if (slot->id_plus_one == 0 ||
            (slot->key == key && slot->scope == scope && slot->length == word.length &&
             (word.length <= sizeof key || memcmp(slot->text, word.text, word.length) == 0)))
            return slot;
    }
}

static void grow(TlPajeNames *self) {
    g_autofree Slot *old = self->slots;
    const gsize old_capacity = (gsize)1 << self->bits++;

    self->slots = tl_table_memory_new(2 * old_capacity, sizeof *old);
    for (const Slot *slot = old; slot < old + old_capacity; slot++)
        if (slot->id_plus_one != 0)
            *find_slot(self, slot->scope, (TlWord){slot->text, slot->length}, slot->key) = *slot;
}

G_GNUC_NO_INLINE static guint32 find_long(const TlPajeNames *self, guint32 scope, TlWord word) {
    return find_slot(self, scope, word, tl_word_hash(word))->id_plus_one - 1;
}

guint32 tl_paje_names_find(const TlPajeNames *self, guint32 scope, TlWord word) {
    if (word.length > sizeof(guint64))
        return find_long(self, scope, word);
    return find_slot(self, scope, word, tl_word_get_head(word))->id_plus_one - 1;
}

guint32 tl_paje_names_find_identifier(const TlPajeNames *self, guint32 scope, TlWord word) {
    const Slot *slot = find_slot(self, scope, word, tl_word_hash(word));
    return slot->is_offered ? TL_NO_ID : slot->id_plus_one - 1;
}

static void add(TlPajeNames *self, guint32 scope, TlWord word, guint32 id, gboolean is_offered) {
    const guint64 key = tl_word_hash(word);
    Slot *slot = find_slot(self, scope, word, key);

    if (slot->id_plus_one != 0) {
        if (!is_offered)
            *slot = (Slot){key, slot->text, scope, word.length, id + 1, FALSE};
        return;
    }

    const char *text = word.length > sizeof key
                           ? g_string_chunk_insert_len(self->texts, word.text, word.length)
                           : NULL;
    *slot = (Slot){key, text, scope, word.length, id + 1, is_offered};
    /* A small table stays nearly empty, because each collision is a branch that goes wrong. */
    if (++self->used << (self->bits < 14 ? 3 : 1) > (gsize)1 << self->bits)
        grow(self);
}

void tl_paje_names_set(TlPajeNames *self, guint32 scope, TlWord word, guint32 id) {
    add(self, scope, word, id, FALSE);
}

void tl_paje_names_offer(TlPajeNames *self, guint32 scope, TlWord word, guint32 id) {
    add(self, scope, word, id, TRUE);
}
