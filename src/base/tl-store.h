/* Bulk data that is written once and then mapped, so that it need not fit in memory. It consists of
 * numbered segments. Whatever the disk does not take stays in memory. */
#pragma once

#include <gio/gio.h>

typedef struct TlStore TlStore;

/* Where something lies in a store: a segment, and an offset in it. */
typedef guint64 TlStorePlace;

enum {
    TL_PLACE_OFFSET_BITS = 40
};

/* Keeps the first `allowance` bytes in memory, and the rest in a nameless file in `folder`. */
TlStore *tl_store_new(const char *folder, gsize allowance);
/* Writes a draft beside `path`, and holds a lock on it. tl_store_keep() then moves it there. */
TlStore *tl_store_new_to_keep(const char *path);
void tl_store_free(TlStore *self);

/* Several threads may call these three. A claimed segment is empty until it is put. */
TlStorePlace tl_store_claim(TlStore *self);
void tl_store_put(TlStore *self, TlStorePlace claimed, gconstpointer bytes, gsize size);
gboolean tl_store_copy_out(TlStore *self, TlStorePlace place, gpointer bytes, gsize size);

/* Ends the writing, after which tl_store_get() works. `root` is where a reader has to begin. */
gboolean tl_store_seal(TlStore *self, TlStorePlace root, GError **error);

/* FALSE if the file is not whole. */
gboolean tl_store_keep(TlStore *self);
/* In place of that: the draft then goes with the process, however that ends. */
void tl_store_unname(TlStore *self);

/* A store that was kept, or NULL. Unless `is_trusted`, it reads and checks every byte. */
TlStore *tl_store_open(const char *path, gboolean is_trusted);

TlStorePlace tl_store_get_root(const TlStore *self);
gconstpointer tl_store_get(const TlStore *self, TlStorePlace place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlStore, tl_store_free)

/* Gathers one thread's small pieces into large segments. */
typedef struct {
    TlStore *store;
    TlStorePlace segment;
    GString *held;
} TlShelf;

void tl_shelf_init(TlShelf *self, TlStore *store);
/* The place is aligned for any number. */
TlStorePlace tl_shelf_put(TlShelf *self, gconstpointer bytes, gsize size);
/* Writes what it still holds. */
void tl_shelf_clear(TlShelf *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlShelf, tl_shelf_clear)
