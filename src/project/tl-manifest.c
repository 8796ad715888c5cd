#include "tl-manifest.h"

#include "tl-files.h"

/* The signature, the records, the reached paths and the supplied ones. */
#define MANIFEST_TYPE "(sa(ayuut)aayaay)"

static void add_all(GHashTable *set, const char *const *paths) {
    for (; *paths != NULL; paths++)
        g_hash_table_add(set, g_strdup(*paths));
}

TlManifest *tl_manifest_load(const char *path, const char *signature) {
    TlManifest *self = g_new(TlManifest, 1);
    self->records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->supplied = g_hash_table_new_similar(self->reached);

    char *data;
    gsize length;
    if (!g_file_get_contents(path, &data, &length, NULL))
        return self;

    g_autoptr(GVariant) stored = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(MANIFEST_TYPE), data, length, FALSE, g_free, data));
    g_autoptr(GVariantIter) records = NULL;
    g_autofree const char **reached = NULL;
    g_autofree const char **supplied = NULL;
    const char *stored_signature;
    g_variant_get(stored, "(&sa(ayuut)^a&ay^a&ay)", &stored_signature, &records, &reached,
                  &supplied);
    if (!g_str_equal(stored_signature, signature))
        return self;

    char *file;
    TlManifestRecord record;
    while (g_variant_iter_next(records, "(^ayuut)", &file, &record.kind, &record.treatment,
                               &record.stamp))
        g_hash_table_insert(self->records, file, g_memdup2(&record, sizeof record));
    add_all(self->reached, reached);
    add_all(self->supplied, supplied);
    return self;
}

gboolean tl_manifest_save(const TlManifest *self, const char *path, const char *signature,
                          GError **error) {
    g_autofree gpointer *reached = g_hash_table_get_keys_as_array(self->reached, NULL);
    g_autofree gpointer *supplied = g_hash_table_get_keys_as_array(self->supplied, NULL);
    GVariantBuilder records;
    GHashTableIter iter;
    gpointer file;
    gpointer value;

    g_variant_builder_init(&records, G_VARIANT_TYPE("a(ayuut)"));
    g_hash_table_iter_init(&iter, self->records);
    while (g_hash_table_iter_next(&iter, &file, &value)) {
        const TlManifestRecord *record = value;
        g_variant_builder_add(&records, "(^ayuut)", file, record->kind, record->treatment,
                              record->stamp);
    }

    g_autoptr(GVariant) stored = g_variant_ref_sink(
        g_variant_new("(sa(ayuut)^aay^aay)", signature, &records, reached, supplied));
    return tl_files_write(path, g_variant_get_data(stored), (gssize)g_variant_get_size(stored),
                          error);
}

void tl_manifest_free(TlManifest *self) {
    g_hash_table_unref(self->records);
    g_hash_table_unref(self->reached);
    g_hash_table_unref(self->supplied);
    g_free(self);
}

void tl_manifest_record(TlManifest *self, const TlSurveyEntry *entry) {
    const TlManifestRecord record = {entry->kind, entry->treatment, entry->stamp};
    g_hash_table_insert(self->records, g_strdup(entry->path), g_memdup2(&record, sizeof record));
}
