#include "tl-paje-pairs.h"

#include <xxhash.h>

enum {
    FIRST_CAPACITY = 4096
};

/* Halves are numbered from 1. */
typedef struct {
    TlLinkHalf half;
    guint32 next;
} Waiting;

/* No two keys are expected ever to share a hash this long, so their text is not kept. */
typedef struct {
    XXH128_hash_t hash;
    guint32 first; /* 0 in a free slot */
    guint32 last;
} Slot;

struct TlPajePairs {
    Slot *slots;
    gsize mask;
    gsize used;
    GArray *halves;
    guint32 first_free;
};

TlPajePairs *tl_paje_pairs_new(void) {
    TlPajePairs *self = g_new(TlPajePairs, 1);

    *self = (TlPajePairs){.slots = g_new0(Slot, FIRST_CAPACITY),
                          .mask = FIRST_CAPACITY - 1,
                          .halves = g_array_new(FALSE, FALSE, sizeof(Waiting))};
    return self;
}

void tl_paje_pairs_free(TlPajePairs *self) {
    g_array_unref(self->halves);
    g_free(self->slots);
    g_free(self);
}

static Waiting *get_waiting(const TlPajePairs *self, guint32 number) {
    return &g_array_index(self->halves, Waiting, number - 1);
}

static Slot *find_slot(const TlPajePairs *self, XXH128_hash_t hash) {
    for (gsize i = hash.low64;; i++) {
        Slot *slot = &self->slots[i & self->mask];
        if (slot->first == 0 ||
            (slot->hash.low64 == hash.low64 && slot->hash.high64 == hash.high64))
            return slot;
    }
}

static void grow(TlPajePairs *self) {
    g_autofree Slot *old = self->slots;
    const gsize old_capacity = self->mask + 1;

    self->slots = g_new0(Slot, 2 * old_capacity);
    self->mask = 2 * old_capacity - 1;
    for (const Slot *slot = old; slot < old + old_capacity; slot++)
        if (slot->first != 0)
            *find_slot(self, slot->hash) = *slot;
}

/* The slots after it may have been pushed along by it, and so are placed anew. */
static void free_slot(TlPajePairs *self, Slot *slot) {
    slot->first = 0;
    self->used--;
    for (gsize i = slot - self->slots + 1; self->slots[i & self->mask].first != 0; i++) {
        const Slot moved = self->slots[i & self->mask];
        self->slots[i & self->mask].first = 0;
        *find_slot(self, moved.hash) = moved;
    }
}

static guint32 keep(TlPajePairs *self, const TlLinkHalf *half) {
    guint32 number = self->first_free;

    if (number != 0)
        self->first_free = get_waiting(self, number)->next;
    else
        number = g_array_set_size(self->halves, self->halves->len + 1)->len;
    *get_waiting(self, number) = (Waiting){*half, 0};
    return number;
}

TlPairing tl_paje_pairs_match(TlPajePairs *self, guint32 owner, guint32 type, TlWord key,
                              const TlLinkHalf *half, TlLinkHalf *partner) {
    XXH128_hash_t hash = XXH3_128bits(key.text, key.length);
    const guint64 scope = (guint64)owner << 32 | type;

    hash.high64 ^= scope;
    hash.low64 ^= scope * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32;

    Slot *slot = find_slot(self, hash);
    if (slot->first == 0) {
        const guint32 number = keep(self, half);
        *slot = (Slot){hash, number, number};
        if (++self->used * 2 > self->mask)
            grow(self);
        return TL_PAIRING_WAITS;
    }

    const guint32 first = slot->first;
    Waiting *waiting = get_waiting(self, first);
    if (waiting->half.is_end == half->is_end) {
        const guint32 number = keep(self, half);
        get_waiting(self, slot->last)->next = number;
        slot->last = number;
        return TL_PAIRING_WAITS_IN_LINE;
    }

    *partner = waiting->half;
    if (waiting->next != 0)
        slot->first = waiting->next;
    else
        free_slot(self, slot);
    waiting->next = self->first_free;
    self->first_free = first;
    return TL_PAIRING_FOUND;
}

void tl_paje_pairs_report_rest(const TlPajePairs *self, TlRepairs *repairs) {
    for (const Slot *slot = self->slots; slot <= self->slots + self->mask; slot++) {
        for (guint32 number = slot->first; number != 0; number = get_waiting(self, number)->next) {
            const TlLinkHalf *half = &get_waiting(self, number)->half;
            tl_repairs_add(repairs,
                           half->is_end ? TL_REPAIR_LINK_WITHOUT_START : TL_REPAIR_LINK_WITHOUT_END,
                           half->position, (TlWord){0});
        }
    }
}
