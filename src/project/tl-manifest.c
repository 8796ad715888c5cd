#include "tl-manifest.h"

#include "tl-files.h"

/* The signature; the records' paths, each ending in a NUL; the records; the reached paths; the
 * supplied ones. GVariant is slow on long arrays of anything but a fixed size. */
#define MANIFEST_TYPE "(saya(uut)aayaay)"
#define RECORD_TYPE "(uut)"
G_STATIC_ASSERT(sizeof(TlManifestRecord) == 16);

static void add_all(GHashTable *set, const char *const *paths) {
    for (; *paths != NULL; paths++)
        g_hash_table_add(set, g_strdup(*paths));
}

static void add_records(TlManifest *self, GVariant *stored_paths, GVariant *stored_records) {
    gsize length;
    gsize count;
    const char *paths = g_variant_get_fixed_array(stored_paths, &length, 1);
    const TlManifestRecord *records =
        g_variant_get_fixed_array(stored_records, &count, sizeof *records);

    for (gsize i = 0, at = 0; i < count && at < length; i++) {
        char *path = g_strndup(paths + at, strnlen(paths + at, length - at));
        at += strlen(path) + 1;
        g_hash_table_insert(self->records, path, g_memdup2(&records[i], sizeof *records));
    }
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
    g_autoptr(GVariant) paths = NULL;
    g_autoptr(GVariant) records = NULL;
    g_autofree const char **reached = NULL;
    g_autofree const char **supplied = NULL;
    const char *stored_signature;
    g_variant_get(stored, "(&s@ay@a(uut)^a&ay^a&ay)", &stored_signature, &paths, &records, &reached,
                  &supplied);
    if (!g_str_equal(stored_signature, signature))
        return self;

    add_records(self, paths, records);
    add_all(self->reached, reached);
    add_all(self->supplied, supplied);
    return self;
}

gboolean tl_manifest_save(const TlManifest *self, const char *path, const char *signature,
                          GError **error) {
    g_autofree gpointer *reached = g_hash_table_get_keys_as_array(self->reached, NULL);
    g_autofree gpointer *supplied = g_hash_table_get_keys_as_array(self->supplied, NULL);
    g_autoptr(GString) paths = g_string_new(NULL);
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(TlManifestRecord));
    GHashTableIter iter;
    gpointer file;
    gpointer record;

    g_hash_table_iter_init(&iter, self->records);
    while (g_hash_table_iter_next(&iter, &file, &record)) {
        g_string_append_c(g_string_append(paths, file), '\0');
        g_array_append_vals(records, record, 1);
    }

    g_autoptr(GVariant) stored = g_variant_ref_sink(
        g_variant_new("(s@ay@a(uut)^aay^aay)", signature,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, paths->str, paths->len, 1),
                      g_variant_new_fixed_array(G_VARIANT_TYPE(RECORD_TYPE), records->data,
                                                records->len, sizeof(TlManifestRecord)),
                      reached, supplied));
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
