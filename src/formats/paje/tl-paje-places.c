#include "tl-paje-places.h"

enum {
    FIRST_BITS = 8,
    SPARSE_BITS = 14,
    MANY = 2000
};

void tl_paje_places_init(TlPajePlaces *self) {
    *self = (TlPajePlaces){g_new0(TlPajePlace, 1 << FIRST_BITS), FIRST_BITS};
}

void tl_paje_places_clear(TlPajePlaces *self) {
    g_clear_pointer(&self->slots, g_free);
}

static void grow(TlPajePlaces *self) {
    g_autofree TlPajePlace *old = self->slots;
    const gsize old_capacity = (gsize)1 << self->bits++;

    self->slots = tl_table_memory_new(2 * old_capacity, sizeof *old);
    for (const TlPajePlace *place = old; place < old + old_capacity; place++)
        if (place->key != 0)
            *tl_paje_places_find(self, place->key) = *place;
}

TlPajePlace *tl_paje_places_claim(TlPajePlaces *self, guint64 key) {
    /* A small table stays nearly empty, because each collision is a branch that goes wrong. */
    if (self->used << (self->bits < SPARSE_BITS ? 5 : 1) > (gsize)1 << self->bits)
        grow(self);

    TlPajePlace *place = tl_paje_places_find(self, key);
    self->used += place->key == 0;
    place->key = key;
    return place;
}

gboolean tl_paje_places_are_many(const TlPajePlaces *self) {
    return self->used > MANY;
}
