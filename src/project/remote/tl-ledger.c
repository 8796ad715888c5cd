#include "tl-ledger.h"

#include "tl-files.h"

#include <glib/gstdio.h>

#define RECORD_TYPE "(ayytxxb)"
#define LEDGER_TYPE "(sa" RECORD_TYPE ")"
#define TOKEN_PREFIX ".twin-"

static void add_record(TlLedger *self, const char *path, const TlLedgerRecord *record) {
    g_hash_table_insert(self->records, g_strdup(path), g_memdup2(record, sizeof *record));
}

TlLedger *tl_ledger_load(const char *path) {
    TlLedger *self = g_new(TlLedger, 1);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    g_autoptr(GVariantIter) iter = NULL;
    TlLedgerRecord record;
    const char *name;
    guchar kind;

    *self = (TlLedger){NULL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    if (bytes != NULL) {
        g_autoptr(GVariant) stored =
            g_variant_new_from_bytes(G_VARIANT_TYPE(LEDGER_TYPE), bytes, FALSE);
        g_variant_get(stored, LEDGER_TYPE, &self->token, &iter);
        while (g_variant_iter_next(iter, "(^&ayytxxb)", &name, &kind, &record.stamp, &record.size,
                                   &record.time, &record.is_product)) {
            record.kind = kind;
            add_record(self, name, &record);
        }
    }
    if (self->token == NULL ||
        !g_regex_match_simple("^\\" TOKEN_PREFIX "\\w+\\z", self->token, 0, 0)) {
        g_free(self->token);
        self->token = g_strdup_printf(TOKEN_PREFIX "%08x%08x", g_random_int(), g_random_int());
    }
    return self;
}

gboolean tl_ledger_save(const TlLedger *self, const char *path, GError **error) {
    GVariantBuilder records = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" RECORD_TYPE));
    GHashTableIter iter;
    gpointer name;
    gpointer value;

    g_hash_table_iter_init(&iter, self->records);
    while (g_hash_table_iter_next(&iter, &name, &value)) {
        const TlLedgerRecord *record = value;
        g_variant_builder_add(&records, "(^ayytxxb)", name, (guchar)record->kind, record->stamp,
                              record->size, record->time, record->is_product);
    }
    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new(LEDGER_TYPE, self->token, &records));
    return tl_files_write(path, g_variant_get_data(stored), (gssize)g_variant_get_size(stored),
                          error);
}

void tl_ledger_free(TlLedger *self) {
    g_free(self->token);
    g_hash_table_unref(self->records);
    g_free(self);
}

void tl_ledger_record(TlLedger *self, const TlEntry *there, guint64 stamp, gboolean is_product) {
    add_record(self, there->path,
               &(TlLedgerRecord){there->kind, stamp, there->size, there->time, is_product});
}

static guint64 add_to_stamp(guint64 stamp, const GStatBuf *status) {
    const guint64 parts[] = {status->st_ino,         status->st_size,
                             status->st_ctim.tv_sec, status->st_ctim.tv_nsec,
                             status->st_mtim.tv_sec, status->st_mtim.tv_nsec};

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        stamp = (stamp ^ parts[i]) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    return stamp;
}

gboolean tl_local_entry_read(TlLocalEntry *entry, const char *folder, const char *path) {
    g_autofree char *whole = g_build_filename(folder, path, NULL);
    GStatBuf status;

    if (g_lstat(whole, &status) != 0)
        return FALSE;
    entry->kind = S_ISDIR(status.st_mode) ? TL_WIRE_FOLDER : TL_WIRE_FILE;
    entry->mode = status.st_mode & 0777;
    entry->time = status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec;
    entry->stamp = S_ISDIR(status.st_mode) ? 0 : add_to_stamp(0, &status);
    if (S_ISLNK(status.st_mode)) {
        entry->kind = TL_WIRE_LINK;
        /* Large data is linked to, and must be sent again when it changes. */
        if (g_stat(whole, &status) == 0 && S_ISREG(status.st_mode))
            entry->stamp = add_to_stamp(entry->stamp, &status);
    }
    return TRUE;
}

static void free_entry(gpointer data) {
    TlLocalEntry *entry = data;
    g_free(entry->path);
    g_free(entry);
}

static void scan(TlLocalEntries *self, const char *top, const char *below, const char *left_out) {
    g_autofree char *folder = g_build_filename(top, below, NULL);
    g_auto(GStrv) names = tl_files_list(folder);

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(below, *name, NULL);
        TlLocalEntry found;
        if (g_str_equal(path, left_out) || !tl_local_entry_read(&found, top, path))
            continue;

        found.path = g_steal_pointer(&path);
        TlLocalEntry *entry = g_memdup2(&found, sizeof found);
        g_ptr_array_add(self->list, entry);
        g_hash_table_insert(self->by_path, entry->path, entry);
        if (entry->kind == TL_WIRE_FOLDER)
            scan(self, top, entry->path, left_out);
    }
}

TlLocalEntries *tl_local_entries_scan(const char *folder, const char *left_out) {
    TlLocalEntries *self = g_new(TlLocalEntries, 1);

    *self = (TlLocalEntries){g_ptr_array_new_with_free_func(free_entry),
                             g_hash_table_new(g_str_hash, g_str_equal)};
    scan(self, folder, "", left_out);
    return self;
}

void tl_local_entries_free(TlLocalEntries *self) {
    g_hash_table_unref(self->by_path);
    g_ptr_array_unref(self->list);
    g_free(self);
}
