#include "tl-run-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(TlRun, tl_run, G_TYPE_OBJECT)

static void tl_run_finalize(GObject *object) {
    TlRun *self = TL_RUN(object);

    g_free(self->path);
    g_clear_pointer(&self->profile, tl_profile_unref);
    g_clear_pointer(&self->trace, tl_trace_free);
    g_free(self->map.function_of_value);
    g_free(self->map.track_of_location);
    g_array_unref(self->locations);
    g_array_unref(self->metadata);
    g_ptr_array_unref(self->problems);
    g_hash_table_unref(self->sources);
    tl_symbols_free(self->symbols);
    G_OBJECT_CLASS(tl_run_parent_class)->finalize(object);
}

static void tl_run_class_init(TlRunClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_run_finalize;
}

static void tl_run_init(TlRun *self) {
    self->symbols = tl_symbols_new();
    self->locations = g_array_new(FALSE, FALSE, sizeof(TlLocation));
    self->metadata = g_array_new(FALSE, FALSE, sizeof(TlMetadata));
    self->problems = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    self->sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
}

static const char *intern_text(TlRun *self, const char *bytes) {
    g_autofree char *text = bytes != NULL ? g_utf8_make_valid(bytes, -1) : NULL;
    return tl_symbols_intern(self->symbols, text);
}

TlRun *tl_run_new(const char *format, const char *path) {
    TlRun *self = g_object_new(TL_TYPE_RUN, NULL);
    self->format = intern_text(self, format);
    self->path = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
    return self;
}

const char *tl_run_get_format(TlRun *self) {
    return self->format;
}

const char *tl_run_get_path(TlRun *self) {
    return self->path;
}

TlSymbols *tl_run_get_symbols(TlRun *self) {
    return self->symbols;
}

void tl_run_take_profile(TlRun *self, TlProfile *profile) {
    g_assert(self->profile == NULL && profile->n_locations == self->locations->len);
    self->profile = profile;
    for (guint m = 0; m < profile->n_metrics; m++)
        profile->metrics[m].profile = profile;
}

double tl_run_get_duration(TlRun *self) {
    return self->duration;
}

void tl_run_set_duration(TlRun *self, double seconds) {
    self->duration = seconds;
}

gboolean tl_run_is_incomplete(TlRun *self) {
    return self->incomplete;
}

void tl_run_mark_incomplete(TlRun *self) {
    self->incomplete = TRUE;
}

guint32 tl_run_add_location(TlRun *self, const TlLocation *location) {
    TlLocation copy = *location;
    copy.host = intern_text(self, location->host != NULL ? location->host : "");
    copy.program = intern_text(self, location->program != NULL ? location->program : "");
    copy.name = intern_text(self, location->name);
    copy.label = intern_text(self, location->label);
    copy.binding = intern_text(self, location->binding);
    g_array_append_val(self->locations, copy);
    return self->locations->len - 1;
}

guint32 tl_run_get_n_locations(TlRun *self) {
    return self->locations->len;
}

guint32 tl_run_get_n_processes(TlRun *self) {
    const guint32 count = self->locations->len;
    return count > 0 ? tl_run_get_location(self, count - 1)->process + 1 : 0;
}

const TlLocation *tl_run_get_location(TlRun *self, guint32 index) {
    g_assert(index < self->locations->len);
    return &g_array_index(self->locations, TlLocation, index);
}

char *tl_run_dup_process_label(TlRun *self, guint32 index) {
    const TlLocation *location = tl_run_get_location(self, index);

    if (location->label != NULL)
        return g_strdup(location->program);
    if (location->rank >= 0)
        return g_strdup_printf(_("Rank %d"), location->rank);
    return g_strdup_printf("%s %d", location->program, location->pid);
}

char *tl_run_dup_location_label(TlRun *self, guint32 index) {
    const TlLocation *location = tl_run_get_location(self, index);

    if (location->label != NULL)
        return g_strdup(location->label);
    if (tl_run_get_n_processes(self) == 1) {
        if (location->name != NULL)
            return g_strdup_printf(_("Thread %u (%s)"), location->thread, location->name);
        return g_strdup_printf(_("Thread %u"), location->thread);
    }

    g_autofree char *process = tl_run_dup_process_label(self, index);
    const gboolean is_only_thread =
        location->thread == 0 &&
        (index + 1 == self->locations->len ||
         tl_run_get_location(self, index + 1)->process != location->process);
    if (is_only_thread)
        return g_steal_pointer(&process);
    return g_strdup_printf(_("%s, thread %u"), process, location->thread);
}

static TlMetadata *find_entry(TlRun *self, const char *key) {
    for (guint i = 0; i < self->metadata->len; i++) {
        TlMetadata *entry = &g_array_index(self->metadata, TlMetadata, i);
        if (g_str_equal(entry->key, key))
            return entry;
    }
    return NULL;
}

void tl_run_set_metadata(TlRun *self, const char *key, const char *value) {
    const TlMetadata entry = {intern_text(self, key), intern_text(self, value)};
    TlMetadata *known = find_entry(self, entry.key);

    if (known != NULL)
        *known = entry;
    else
        g_array_append_val(self->metadata, entry);
}

const char *tl_run_find_metadata(TlRun *self, const char *key) {
    const TlMetadata *entry = find_entry(self, key);
    return entry != NULL ? entry->value : NULL;
}

const TlMetadata *tl_run_get_metadata(TlRun *self, guint *count) {
    *count = self->metadata->len;
    return (const TlMetadata *)self->metadata->data;
}

const char *tl_metadata_get_label(const TlMetadata *self) {
    static const TlMetadata labels[] = {
        {TL_META_COMMAND, N_("Command")},
        {TL_META_FOLDER, N_("Folder")},
        {TL_META_STARTED, N_("Started")},
        {TL_META_EXIT, N_("Ended with")},
        {TL_META_METHOD, N_("Method")},
        {TL_META_OVERHEAD, N_("Overhead")},
        {TL_META_COMMIT, N_("Commit")},
        {TL_META_COMPILER, N_("Compiler")},
        {TL_META_CPU, N_("CPU")},
        {TL_META_HOST, N_("Host")},
        {TL_META_TIME_UNIT, N_("Time unit")},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(labels[i].key, self->key))
            return _(labels[i].value);
    return self->key;
}

void tl_run_add_problem(TlRun *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const char *problem = intern_text(self, text);
    if (!g_ptr_array_find(self->problems, problem, NULL))
        g_ptr_array_add(self->problems, (gpointer)problem);
}

const char *const *tl_run_get_problems(TlRun *self) {
    return (const char *const *)self->problems->pdata;
}

GBytes *tl_run_get_source(TlRun *self, const char *file) {
    return g_hash_table_lookup(self->sources, file);
}

void tl_run_set_source(TlRun *self, const char *file, GBytes *text) {
    g_hash_table_insert(self->sources, (gpointer)tl_symbols_intern(self->symbols, file),
                        g_bytes_ref(text));
}

const char **tl_run_list_sources(TlRun *self) {
    return (const char **)g_hash_table_get_keys_as_array(self->sources, NULL);
}
