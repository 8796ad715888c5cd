/* Remembers what the type and container of a line stand for, since most lines repeat those of an
 * earlier one. The key is a hash, long enough that no two in a trace are expected to share it. */
#pragma once

#include "tl-paje-block.h"
#include "tl-trace.h"

typedef struct {
    guint64 key;     /* 0 in a free slot */
    guint32 version; /* of the hierarchy, when it was found to need no repair */
    guint32 track;
    guint32 type;
    guint32 container;
} TlPajePlace;

typedef struct {
    TlPajePlace *slots;
    guint bits;
    gsize used;
} TlPajePlaces;

void tl_paje_places_init(TlPajePlaces *self);
void tl_paje_places_clear(TlPajePlaces *self);

/* Finds or adds it. */
TlPajePlace *tl_paje_places_claim(TlPajePlaces *self, guint64 key);

/* Whether they are more than a core's cache holds. */
gboolean tl_paje_places_are_many(const TlPajePlaces *self);

static inline guint64 tl_paje_places_make_key(TlWord type, TlWord container, TlKind kind) {
    const guint64 first =
        (tl_word_hash(type) ^ (guint64)kind << 61) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
    return ((first ^ first >> 32) + tl_word_hash(container)) *
               G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) |
           1;
}

static inline TlPajePlace *tl_paje_places_get_home(const TlPajePlaces *self, guint64 key) {
    return &self->slots[key >> (64 - self->bits)];
}

/* A free slot if there is none. */
static inline TlPajePlace *tl_paje_places_find(const TlPajePlaces *self, guint64 key) {
    TlPajePlace *place = tl_paje_places_get_home(self, key);

    while (place->key != key && place->key != 0)
        place = &self->slots[(place - self->slots + 1) & (((gsize)1 << self->bits) - 1)];
    return place;
}
