#include "tl-trace-import.h"

#include "tl-cache.h"
#include "tl-config.h"
#include "tl-files.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Raise it when a stored type, or what a reader makes of a file, changes. */
#define CACHE_LAYOUT "1"

/* The trace's place, its files' stamps, and the run's metadata, problems and incompleteness. */
#define RECORD_TYPE "(ta(ayay)a(ss)asb)"

#define READING_SHARE 0.7F

enum {
    UNKEPT_ALLOWANCE = 32 << 20,
    LEAST_KEPT = 256 << 10 /* a smaller file is read in a millisecond */
};

/* Problems are kept in the user's language. */
static char *dup_key(const char *path) {
    g_autofree char *real = tl_files_dup_real_path(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = tl_files_dup_real_path(folder);

    return g_strjoin("\n", TL_VERSION, CACHE_LAYOUT, G_STRINGIFY(G_BYTE_ORDER),
                     g_get_language_names()[0], real, real_folder, NULL);
}

static gboolean is_unchanged(const char *path, const char *stamp) {
    g_autofree char *now = tl_cache_dup_stamp(path);
    return g_str_equal(now, stamp);
}

static TlStorePlace store_record(const TlTraceImport *self, TlStore *store, TlStorePlace facts) {
    GVariantBuilder stamps = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    GVariantBuilder metadata = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ss)"));
    guint n_entries;
    const TlMetadata *entries = tl_run_get_metadata(self->run, &n_entries);
    GHashTableIter iter;
    gpointer path;
    gpointer stamp;

    for (g_hash_table_iter_init(&iter, self->stamps); g_hash_table_iter_next(&iter, &path, &stamp);)
        g_variant_builder_add(&stamps, "(^ay^ay)", path, stamp);
    for (guint i = 0; i < n_entries; i++)
        g_variant_builder_add(&metadata, "(ss)", entries[i].key, entries[i].value);

    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new("(ta(ayay)a(ss)^asb)", facts, &stamps, &metadata,
                      tl_run_get_problems(self->run), tl_run_is_incomplete(self->run)));
    const guint64 size = g_variant_get_size(record);
    g_autoptr(GString) bytes = g_string_new_len((const char *)&size, sizeof size);
    const TlStorePlace place = tl_store_claim(store);

    g_string_append_len(bytes, g_variant_get_data(record), (gssize)size);
    tl_store_put(store, place, bytes->str, bytes->len);
    return place;
}

/* NULL if there is none, or if one of its files has changed. */
static TlRun *open_cached(const TlTraceFormat *format, const char *path, const char *key) {
    g_autoptr(TlStore) store = tl_cache_open(key);
    if (store == NULL)
        return NULL;

    const guint64 *size = tl_store_get(store, tl_store_get_root(store));
    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(RECORD_TYPE), size + 1, *size, FALSE, NULL, NULL));
    g_autoptr(TlRun) run = tl_run_new(format->name, path);
    g_autoptr(GVariantIter) stamps = NULL;
    g_autoptr(GVariantIter) metadata = NULL;
    g_autoptr(GVariantIter) problems = NULL;
    guint64 facts;
    gboolean is_incomplete;
    const char *first;
    const char *second;

    g_variant_get(record, RECORD_TYPE, &facts, &stamps, &metadata, &problems, &is_incomplete);
    while (g_variant_iter_next(stamps, "(^&ay^&ay)", &first, &second))
        if (!is_unchanged(first, second))
            return NULL;
    while (g_variant_iter_next(metadata, "(&s&s)", &first, &second))
        tl_run_set_metadata(run, first, second);
    while (g_variant_iter_next(problems, "&s", &first))
        tl_run_add_problem(run, "%s", first);
    if (is_incomplete)
        tl_run_mark_incomplete(run);
    tl_run_take_trace(run, tl_trace_new(g_steal_pointer(&store), facts));
    return g_steal_pointer(&run);
}

TlInput *tl_trace_import_open(TlTraceImport *self, const char *path, GError **error) {
    g_autofree char *real = tl_files_dup_real_path(path);
    g_autofree char *name = g_filename_display_name(path);

    if (g_hash_table_contains(self->stamps, real))
        return NULL;
    self->is_unsettled |= !tl_cache_wait_until_settled(real);
    g_hash_table_insert(self->stamps, g_strdup(real), tl_cache_dup_stamp(real));
    /* A pipe or a device might never end. */
    if (g_file_test(real, G_FILE_TEST_EXISTS) && !g_file_test(real, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("“%s” is no plain file."),
                    name);
        return NULL;
    }

    TlInput *input = tl_input_open(path, error);
    /* It may open the next time, with no change to its stamp. */
    self->is_unsettled |= input == NULL && g_file_test(real, G_FILE_TEST_EXISTS);
    return input;
}

void tl_trace_import_show_progress(TlTraceImport *self) {
    self->meter->done = READING_SHARE * tl_input_get_share_read(self->input);
}

static gboolean is_worth_keeping(const TlTraceImport *self) {
    gint64 size = 0;
    GHashTableIter iter;
    gpointer path;
    gpointer stamp;

    g_hash_table_iter_init(&iter, self->stamps);
    while (g_hash_table_iter_next(&iter, &path, &stamp)) {
        GStatBuf status;
        if (!is_unchanged(path, stamp))
            return FALSE;
        size += g_stat(path, &status) == 0 ? status.st_size : 0;
    }
    return size >= LEAST_KEPT && !self->is_unsettled;
}

static gboolean fill_store(TlTraceImport *self, const TlTraceFormat *format, TlStore *store,
                           TlStorePlace *facts, GError **error) {
    g_autofree char *folder = tl_cache_dup_folder();
    g_autoptr(TlTraceBuilder) builder = tl_trace_builder_new(store, folder);

    self->builder = builder;
    return format->fill(self, error) &&
           tl_trace_builder_finish(builder, self->meter, facts, error) &&
           tl_store_seal(store, store_record(self, store, *facts), error);
}

/* `key` is NULL for a trace that is not to be kept. */
static TlRun *read_afresh(const TlTraceFormat *format, const char *path, TlInput *input,
                          const char *key, TlMeter *meter, GError **error) {
    g_autofree char *folder = tl_cache_dup_folder();
    g_autoptr(TlRun) run = tl_run_new(format->name, path);
    g_autoptr(GHashTable) stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(TlStore) store =
        key != NULL ? tl_cache_new_store(key) : tl_store_new(folder, UNKEPT_ALLOWANCE);
    g_autoptr(TlInput) reopened = NULL;
    TlTraceImport self = {run, input, NULL, meter, stamps};
    TlStorePlace facts;

    /* The stamp has to be taken before any of the file is read. */
    if (key != NULL) {
        self.input = reopened = tl_trace_import_open(&self, path, error);
        if (reopened == NULL)
            return NULL;
    } else if (path != NULL) {
        g_hash_table_insert(stamps, tl_files_dup_real_path(path), g_strdup(""));
    }
    if (!fill_store(&self, format, store, &facts, error))
        return NULL;
    if (key != NULL && is_worth_keeping(&self))
        tl_cache_keep(key, store);
    else
        tl_store_unname(store);
    tl_run_take_trace(run, tl_trace_new(g_steal_pointer(&store), facts));
    return g_steal_pointer(&run);
}

TlRun *tl_trace_import(const TlTraceFormat *format, const char *path, TlInput *input,
                       TlReading *reading, GError **error) {
    const gboolean uses_cache =
        !reading->is_afresh && path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *key = uses_cache ? dup_key(path) : NULL;
    TlRun *run = uses_cache ? open_cached(format, path, key) : NULL;

    return run != NULL ? run : read_afresh(format, path, input, key, &reading->meter, error);
}
