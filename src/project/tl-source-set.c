#include "tl-source-set.h"

#include "tl-files.h"
#include "tl-walk.h"

#include <glib/gi18n.h>

typedef struct {
    const char *folder;
    TlSourceSet *set;
    GHashTable *scans; /* from a path to its TlSourceScan */
    GHashTable
        *namesakes;       /* from a file name to the project's paths that have it; made on demand */
    GHashTable *definers; /* from a module to its source's path */
    GHashTable *followed; /* the files whose includes have been looked for, from C and C++ */
} Study;

static void clear_study(Study *study) {
    g_hash_table_unref(study->scans);
    g_clear_pointer(&study->namesakes, g_hash_table_unref);
    g_hash_table_unref(study->definers);
    g_hash_table_unref(study->followed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Study, clear_study)

static void free_source(gpointer data) {
    TlSetSource *source = data;

    g_free(source->path);
    g_ptr_array_unref(source->included_files);
    g_ptr_array_unref(source->module_sources);
    g_free(source);
}

void tl_source_set_free(TlSourceSet *self) {
    g_ptr_array_unref(self->sources);
    g_ptr_array_unref(self->include_folders);
    g_free(self);
}

char *tl_source_set_dup_relative(const char *folder, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    g_autofree char *base = g_strdup(folder);
    GString *relative = g_string_new(NULL);

    while (*base != '\0' && tl_files_relative(base, absolute) == NULL) {
        *strrchr(base, '/') = '\0';
        g_string_append(relative, "../");
    }
    g_string_append(relative, *base != '\0' ? tl_files_relative(base, absolute) : absolute + 1);
    return g_string_free(relative, FALSE);
}

static gboolean add_once(GPtrArray *list, const char *text) {
    const gboolean is_new = !g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL);
    if (is_new)
        g_ptr_array_add(list, g_strdup(text));
    return is_new;
}

static const TlSourceScan *get_scan(const Study *study, const char *path) {
    if (!g_hash_table_contains(study->scans, path)) {
        g_autofree char *absolute = g_build_filename(study->folder, path, NULL);
        g_hash_table_insert(study->scans, g_strdup(path), tl_source_scan_new(absolute));
    }
    return g_hash_table_lookup(study->scans, path);
}

static const GPtrArray *get_namesakes(Study *study, const char *name) {
    if (study->namesakes == NULL) {
        g_autoptr(GPtrArray) files = tl_walk_list(study->folder, TL_WALK_DEEPEST);
        study->namesakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)g_ptr_array_unref);
        for (guint i = 0; i < files->len; i++) {
            g_autofree char *key = g_path_get_basename(files->pdata[i]);
            if (!g_hash_table_contains(study->namesakes, key))
                g_hash_table_insert(study->namesakes, g_strdup(key),
                                    g_ptr_array_new_with_free_func(g_free));
            g_ptr_array_add(g_hash_table_lookup(study->namesakes, key), g_strdup(files->pdata[i]));
        }
    }

    g_autofree char *key = g_path_get_basename(name);
    return g_hash_table_lookup(study->namesakes, key);
}

static char *dup_if_file(const Study *study, const char *subfolder, const char *name) {
    g_autofree char *path = g_build_filename(study->folder, subfolder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? tl_source_set_dup_relative(study->folder, path)
               : NULL;
}

/* Looks in the include folders, and adds the one that is needed. NULL for a system's header. */
static char *find_in_project(Study *study, const char *name) {
    GPtrArray *folders = study->set->include_folders;
    const GPtrArray *namesakes = get_namesakes(study, name);

    for (guint i = 0; namesakes != NULL && i < folders->len; i++) {
        char *path = dup_if_file(study, folders->pdata[i], name);
        if (path != NULL)
            return path;
    }
    for (guint i = 0; namesakes != NULL && i < namesakes->len; i++) {
        const char *path = namesakes->pdata[i];
        if (!g_str_has_suffix(path, name))
            continue;

        const gsize length = strlen(path) - strlen(name);
        if (length == 0 || path[length - 1] == '/') {
            g_autofree char *folder = length > 0 ? g_strndup(path, length - 1) : g_strdup(".");
            add_once(folders, folder);
            return g_strdup(path);
        }
    }
    return NULL;
}

static void follow_includes(Study *study, TlSetSource *source, const char *file);

static void follow(Study *study, TlSetSource *source, char *found) {
    g_autofree char *path = found;

    if (path != NULL && (source->language == TL_LANGUAGE_FORTRAN
                             ? add_once(source->included_files, path)
                             : g_hash_table_add(study->followed, g_strdup(path))))
        follow_includes(study, source, path);
}

static void follow_includes(Study *study, TlSetSource *source, const char *file) {
    const TlSourceScan *scan = get_scan(study, file);
    g_autofree char *beside = g_path_get_dirname(file);

    study->set->uses_mpi |= scan->uses_mpi;
    study->set->uses_openmp |= scan->uses_openmp;
    for (guint i = 0; i < scan->includes->len; i++) {
        char *path = dup_if_file(study, beside, scan->includes->pdata[i]);
        follow(study, source,
               path != NULL ? path : find_in_project(study, scan->includes->pdata[i]));
    }
    /* A project's string.h must not hide the system's. */
    for (guint i = 0; i < scan->system_includes->len; i++)
        if (get_namesakes(study, scan->system_includes->pdata[i]) != NULL &&
            !tl_files_has("/usr/include", scan->system_includes->pdata[i]) &&
            strchr(scan->system_includes->pdata[i], '.') != NULL)
            follow(study, source, find_in_project(study, scan->system_includes->pdata[i]));
}

static gboolean add_modules(const Study *study, const TlSetSource *source, GError **error) {
    const GPtrArray *modules = get_scan(study, source->path)->defined_modules;

    for (guint i = 0; i < modules->len; i++) {
        const char *other = g_hash_table_lookup(study->definers, modules->pdata[i]);
        if (other != NULL && other != source->path) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                        _("Both “%s” and “%s” define the module “%s”. Remove one from the files."),
                        other, source->path, (const char *)modules->pdata[i]);
            return FALSE;
        }
        g_hash_table_insert(study->definers, modules->pdata[i], source->path);
    }
    return TRUE;
}

static gboolean add_source(Study *study, const char *path, GError **error) {
    g_autofree char *found = dup_if_file(study, "", path);
    const TlLanguage language = tl_file_language_of(path);

    if (found == NULL || language == TL_LANGUAGE_NONE) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    found == NULL
                        ? _("The source “%s” is missing. Restore it, or remove it from the files.")
                        : _("“%s” is no C, C++ or Fortran source; headers are found by themselves. "
                            "Remove it from the files."),
                    name);
        return FALSE;
    }

    const TlSetSource fresh = {g_strdup(path), language, FALSE,
                               g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func(g_free)};
    TlSetSource *source = g_memdup2(&fresh, sizeof fresh);
    g_ptr_array_add(study->set->sources, source);
    study->set->has_language[language] = TRUE;
    follow_includes(study, source, source->path);
    return language != TL_LANGUAGE_FORTRAN || add_modules(study, source, error);
}

static void link_modules(const Study *study, TlSetSource *source, const char *file) {
    const GPtrArray *used = get_scan(study, file)->used_modules;

    for (guint i = 0; i < used->len; i++) {
        const char *definer = g_hash_table_lookup(study->definers, used->pdata[i]);
        if (definer != NULL && definer != source->path)
            add_once(source->module_sources, definer);
    }
}

static void connect_sources(const Study *study) {
    const GPtrArray *sources = study->set->sources;
    TlMain surest = TL_MAIN_CONDITIONAL;

    for (guint i = 0; i < sources->len; i++)
        surest = MAX(surest, get_scan(study, ((TlSetSource *)sources->pdata[i])->path)->main);
    for (guint i = 0; i < sources->len; i++) {
        TlSetSource *source = sources->pdata[i];

        source->is_main = get_scan(study, source->path)->main == surest;
        study->set->n_mains += source->is_main;
        if (source->language == TL_LANGUAGE_FORTRAN)
            link_modules(study, source, source->path);
        for (guint n = 0; n < source->included_files->len; n++)
            link_modules(study, source, source->included_files->pdata[n]);
    }
}

TlSourceSet *tl_source_set_new(const char *folder, const char *const *files, GError **error) {
    g_autoptr(TlSourceSet) self = g_new0(TlSourceSet, 1);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(Study) study = {
        folder,
        self,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tl_source_scan_free),
        NULL,
        g_hash_table_new(g_str_hash, g_str_equal),
        g_hash_table_new_similar(listed)};

    self->sources = g_ptr_array_new_with_free_func(free_source);
    self->include_folders = g_ptr_array_new_with_free_func(g_free);
    for (; *files != NULL; files++) {
        g_autofree char *path = tl_source_set_dup_relative(folder, *files);
        if (g_hash_table_add(listed, g_strdup(path)) && !add_source(&study, path, error))
            return NULL;
    }
    connect_sources(&study);
    return g_steal_pointer(&self);
}
