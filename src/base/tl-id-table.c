#include "tl-id-table.h"

#include <sys/mman.h>

enum {
    FIRST_COUNT = 30,
    HUGE_PAGE = 2 << 20
};

typedef struct {
    guint32 a, b, c;
    guint32 id_plus_one; /* 0 marks a free slot, so zeroed memory is an empty table */
} Slot;

struct TlIdTable {
    Slot *slots;
    gsize capacity;
    gsize used;
};

gpointer tl_table_memory_new(gsize count, gsize size) {
    char *memory = g_malloc0_n(count, size);
    const gsize before_page = -(guintptr)memory % HUGE_PAGE;

    if (count * size >= 2 * HUGE_PAGE)
        madvise(memory + before_page, count * size - before_page, MADV_HUGEPAGE);
    return memory;
}

static inline Slot *find_slot(const TlIdTable *self, guint32 a, guint32 b, guint32 c) {
    guint64 hash = (((guint64)a << 32) | b) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    hash = ((hash >> 32) ^ hash ^ c) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
    for (gsize i = hash >> 32;; i++) {
        Slot *slot = &self->slots[i & (self->capacity - 1)];
        if (slot->id_plus_one == 0 || (slot->a == a && slot->b == b && slot->c == c))
            return slot;
    }
}

G_GNUC_NO_INLINE static void grow(TlIdTable *self) {
    g_autofree Slot *old = self->slots;
    const gsize old_capacity = self->capacity;

    self->capacity *= 2;
    self->slots = tl_table_memory_new(self->capacity, sizeof(Slot));
    for (gsize i = 0; i < old_capacity; i++)
        if (old[i].id_plus_one != 0)
            *find_slot(self, old[i].a, old[i].b, old[i].c) = old[i];
}

TlIdTable *tl_id_table_new(void) {
    return tl_id_table_new_sized(FIRST_COUNT);
}

TlIdTable *tl_id_table_new_sized(gsize count) {
    TlIdTable *self = g_new0(TlIdTable, 1);
    self->capacity = (gsize)2 << g_bit_storage(count);
    self->slots = g_new0(Slot, self->capacity);
    return self;
}

void tl_id_table_free(TlIdTable *self) {
    g_free(self->slots);
    g_free(self);
}

guint32 tl_id_table_lookup(const TlIdTable *self, guint32 a, guint32 b, guint32 c) {
    return find_slot(self, a, b, c)->id_plus_one - 1;
}

guint32 tl_id_table_intern(TlIdTable *self, guint32 a, guint32 b, guint32 c, guint32 fresh_id) {
    Slot *slot = find_slot(self, a, b, c);
    if (slot->id_plus_one != 0)
        return slot->id_plus_one - 1;

    *slot = (Slot){a, b, c, fresh_id + 1};
    if (++self->used * 3 > self->capacity * 2)
        grow(self);
    return fresh_id;
}
