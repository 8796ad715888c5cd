#include "tl-mirror.h"

#include "tl-compilers.h"
#include "tl-dependents.h"
#include "tl-files.h"
#include "tl-manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

struct TlMirror {
    char *project;
    char *root;
    char *manifest_file;
    char *signature;
    gboolean builds_in_place;
    TlManifest *manifest;
    GPtrArray *entries; /* of TlSurveyEntry */
};

typedef struct {
    GPtrArray *stale;   /* entries to place */
    GPtrArray *edited;  /* the paths of the sources among them */
    GPtrArray *removed; /* paths */
    gboolean needs_emptying;
    TlMirrorChanges changes;
} Difference;

static void clear_difference(Difference *difference) {
    g_ptr_array_unref(difference->stale);
    g_ptr_array_unref(difference->edited);
    g_ptr_array_unref(difference->removed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Difference, clear_difference)

void tl_mirror_free(TlMirror *self) {
    g_free(self->project);
    g_free(self->root);
    g_free(self->manifest_file);
    g_free(self->signature);
    tl_manifest_free(self->manifest);
    g_clear_pointer(&self->entries, g_ptr_array_unref);
    g_free(self);
}

const char *tl_mirror_get_root(const TlMirror *self) {
    return self->root;
}

static char *dup_copy_path(const TlMirror *self, const char *path) {
    return g_strconcat(self->root, path, NULL);
}

/* The first symbolic link on the way from the root to `copy`, or NULL. Whatever lies beyond it is
 * not part of the copy, and may be the user's. */
static char *dup_link_above(const TlMirror *self, const char *copy) {
    for (const char *slash = strchr(copy + strlen(self->root) + 1, '/'); slash != NULL;
         slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(copy, slash - copy);
        if (g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static gboolean is_adapted(const TlMirror *self, const TlSurveyEntry *entry) {
    return self->builds_in_place && entry->kind == TL_FILE_MAKEFILE;
}

/* A Makefile that names the project by its absolute path must not build there. */
static void redirect_own_path(const TlMirror *self, GString *text) {
    const gsize length = strlen(self->project);

    for (const char *found = text->str; (found = strstr(found, self->project)) != NULL;) {
        const gssize at = found - text->str;
        const gboolean is_whole = strchr("/ \t\r\n\"';:)", found[length]) != NULL &&
                                  (at == 0 || strchr(" \t\n\"'=:,(IL", found[-1]) != NULL);
        if (is_whole)
            g_string_insert(text, at, self->root);
        found = text->str + at + length + (is_whole ? strlen(self->root) : 0);
    }
}

static GBytes *read_bytes(const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    return bytes != NULL ? bytes : g_bytes_new_static("", 0);
}

/* What the copy is to hold. */
static GBytes *read_wanted(const TlMirror *self, const TlSurveyEntry *entry) {
    g_autoptr(GBytes) bytes = read_bytes(entry->path);
    if (!is_adapted(self, entry) || g_bytes_get_size(bytes) == 0)
        return g_steal_pointer(&bytes);

    const char *data = g_bytes_get_data(bytes, NULL);
    const gssize length = (gssize)g_bytes_get_size(bytes);
    GString *text = tl_compilers_wrap_paths(data, length);
    redirect_own_path(self, text);
    return g_string_free_to_bytes(text);
}

static gboolean is_known(const TlSurveyEntry *entry, gconstpointer manifest) {
    const TlManifestRecord *record =
        g_hash_table_lookup(((const TlManifest *)manifest)->records, entry->path);
    return record != NULL && entry->stamp != 0 && record->stamp == entry->stamp;
}

static gboolean is_current(const TlMirror *self, const TlSurveyEntry *entry) {
    const TlManifestRecord *record = g_hash_table_lookup(self->manifest->records, entry->path);
    g_autofree char *copy = dup_copy_path(self, entry->path);
    GStatBuf status;
    GStatBuf original;

    if (g_lstat(copy, &status) != 0)
        return FALSE;
    /* What the build has made for itself wins over the user's build of it. */
    if (entry->treatment == TL_TREAT_OUTDATE && status.st_mtime != TL_MIRROR_OUTDATED &&
        (record == NULL || record->treatment == TL_TREAT_OUTDATE))
        return TRUE;
    if (entry->treatment == TL_TREAT_FOLDER)
        return S_ISDIR(status.st_mode);
    if (record == NULL || record->treatment != entry->treatment)
        return FALSE;
    if (entry->treatment == TL_TREAT_LINK) {
        g_autofree char *target = g_file_read_link(copy, NULL);
        return g_strcmp0(target, entry->link_target) == 0;
    }
    if (is_known(entry, self->manifest))
        return TRUE;

    g_autoptr(GBytes) wanted = read_wanted(self, entry);
    g_autoptr(GBytes) present = read_bytes(copy);
    return g_bytes_equal(wanted, present) && g_stat(entry->path, &original) == 0 &&
           ((original.st_mode ^ status.st_mode) & S_IXUSR) == 0;
}

/* Make tracks neither its own flags nor the loss of a file, so those start the build afresh. */
static void note_change(const TlMirror *self, TlFileKind kind, gboolean is_removed,
                        Difference *difference) {
    const gboolean is_binary =
        kind == TL_FILE_ARCHIVE || kind == TL_FILE_SHARED_LIBRARY || kind == TL_FILE_OBJECT;

    if (self->builds_in_place) {
        difference->needs_emptying |=
            kind == TL_FILE_MAKEFILE || (kind == TL_FILE_SOURCE && is_removed);
        difference->changes.needs_linking |= is_binary || kind == TL_FILE_SOURCE;
    } else {
        difference->changes.needs_configuring |=
            kind == TL_FILE_BUILD_SCRIPT || (kind == TL_FILE_SOURCE && is_removed);
        difference->changes.needs_linking |= is_binary || difference->changes.needs_configuring;
    }
}

static void compare(TlMirror *self, Difference *difference) {
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stale_folders = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iter;
    gpointer path;
    gpointer value;

    difference->needs_emptying = g_hash_table_size(self->manifest->records) == 0;
    for (guint i = 0; i < self->entries->len; i++) {
        TlSurveyEntry *entry = self->entries->pdata[i];
        if (entry->treatment == TL_TREAT_WITHHOLD &&
            g_hash_table_contains(self->manifest->supplied, entry->path))
            entry->treatment = TL_TREAT_OUTDATE;
        if (entry->treatment == TL_TREAT_WITHHOLD)
            continue;

        g_hash_table_add(present, entry->path);
        /* Where a link has taken a folder's place, its files only seem to be there. */
        g_autofree char *parent = g_path_get_dirname(entry->path);
        if (!g_hash_table_contains(stale_folders, parent) && is_current(self, entry))
            continue;
        if (entry->treatment == TL_TREAT_FOLDER)
            g_hash_table_add(stale_folders, entry->path);
        g_ptr_array_add(difference->stale, entry);
        note_change(self, entry->kind, FALSE, difference);
        if (entry->kind == TL_FILE_SOURCE) {
            g_ptr_array_add(difference->edited, entry->path);
            /* CMake expands a wildcard only when it configures. */
            difference->changes.needs_configuring |=
                !self->builds_in_place &&
                !g_hash_table_contains(self->manifest->records, entry->path);
        }
    }

    g_hash_table_iter_init(&iter, self->manifest->records);
    while (g_hash_table_iter_next(&iter, &path, &value)) {
        if (!g_hash_table_contains(present, path)) {
            g_ptr_array_add(difference->removed, path);
            note_change(self, ((const TlManifestRecord *)value)->kind, TRUE, difference);
        }
    }
}

/* NULL is now. */
static gboolean set_date(const char *path, const struct timespec *date, GError **error) {
    const struct timespec times[] = {
        {.tv_nsec = UTIME_OMIT}, date != NULL ? *date : (struct timespec){.tv_nsec = UTIME_NOW}};
    return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0 ||
           tl_files_fail_to_write(path, errno, error);
}

static gboolean place(const TlMirror *self, const TlSurveyEntry *entry, const struct timespec *date,
                      GCancellable *cancellable, GError **error) {
    static const struct timespec outdated = {TL_MIRROR_OUTDATED};
    g_autofree char *copy = dup_copy_path(self, entry->path);
    g_autofree char *parent = g_path_get_dirname(copy);
    g_autofree char *link = dup_link_above(self, copy);

    if (link != NULL && !tl_files_remove(link, error))
        return FALSE;
    if (entry->treatment == TL_TREAT_FOLDER && !g_file_test(copy, G_FILE_TEST_IS_SYMLINK) &&
        g_file_test(copy, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (!tl_files_remove(copy, error) || !tl_files_make_folder(parent, error))
        return FALSE;
    if (entry->treatment == TL_TREAT_FOLDER)
        return tl_files_make_folder(copy, error);
    if (entry->treatment == TL_TREAT_LINK)
        return symlink(entry->link_target, copy) == 0 || tl_files_fail_to_write(copy, errno, error);

    /* An editor's temporary file may have gone since the survey. */
    if (!g_file_test(entry->path, G_FILE_TEST_EXISTS))
        return TRUE;
    if (!tl_files_copy(entry->path, copy, cancellable, error))
        return FALSE;
    if (is_adapted(self, entry)) {
        g_autoptr(GBytes) text = read_wanted(self, entry);
        if (!tl_files_write(copy, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                            error))
            return FALSE;
    }
    return set_date(copy, entry->treatment == TL_TREAT_OUTDATE ? &outdated : date, error);
}

/* Dates are kept, or a generated file such as configure would seem to be out of date. */
static gboolean fill(const TlMirror *self, const char *folder, GCancellable *cancellable,
                     GError **error) {
    if (!tl_files_remove(folder, error))
        return FALSE;
    for (guint i = 0; i < self->entries->len; i++) {
        const TlSurveyEntry *entry = self->entries->pdata[i];
        if (entry->treatment != TL_TREAT_WITHHOLD &&
            !place(self, entry, &entry->modified, cancellable, error))
            return FALSE;
    }
    return TRUE;
}

/* An edit must be newer than the last build even where dates are whole seconds. */
static gboolean wait_for_clock_tick(const char *folder, GError **error) {
    enum {
        PAUSE_MICROSECONDS = 2000,
        MOST_PAUSES = 1500
    };
    GStatBuf first;
    GStatBuf later;

    for (int i = 0; i < MOST_PAUSES; i++) {
        if (!set_date(folder, NULL, error))
            return FALSE;
        if (g_stat(folder, i == 0 ? &first : &later) != 0 ||
            (i > 0 &&
             (later.st_mtime != first.st_mtime || later.st_mtim.tv_nsec != first.st_mtim.tv_nsec)))
            break;
        g_usleep(PAUSE_MICROSECONDS);
    }
    return TRUE;
}

/* A parallel build could read an old module while its source is still being compiled. */
static gboolean remove_modules(const char *folder, GHashTable *modules, GError **error) {
    g_auto(GStrv) names = tl_files_list(folder);
    GStatBuf status;

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *stem = tl_file_dup_stem(*name);

        if (g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
            !remove_modules(path, modules, error))
            return FALSE;
        if (tl_file_kind_of(*name) == TL_FILE_FORTRAN_MODULE &&
            g_hash_table_contains(modules, stem) && !tl_files_remove(path, error))
            return FALSE;
    }
    return TRUE;
}

/* Many Makefiles do not say which headers a source includes. */
static gboolean renew_dependents(const TlMirror *self, Difference *difference, GError **error) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();

    for (guint i = 0; i < self->entries->len; i++) {
        const TlSurveyEntry *entry = self->entries->pdata[i];
        if (entry->kind == TL_FILE_SOURCE)
            g_ptr_array_add(sources, entry->path);
    }

    g_autoptr(GHashTable) modules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) dependents = tl_dependents_find(sources, difference->edited, modules);
    for (guint i = 0; i < dependents->len; i++) {
        g_autofree char *copy = dup_copy_path(self, dependents->pdata[i]);
        g_autofree char *link = dup_link_above(self, copy);
        difference->changes.n_compiles += tl_file_language_of(copy) != TL_LANGUAGE_NONE;
        if (link == NULL && !set_date(copy, NULL, error))
            return FALSE;
    }
    return g_hash_table_size(modules) == 0 || remove_modules(self->root, modules, error);
}

static gboolean patch(const TlMirror *self, Difference *difference, GError **error) {
    if (difference->stale->len > 0 && !wait_for_clock_tick(self->root, error))
        return FALSE;
    for (guint i = 0; i < difference->removed->len; i++) {
        g_autofree char *copy = dup_copy_path(self, difference->removed->pdata[i]);
        g_autofree char *link = dup_link_above(self, copy);
        if (link == NULL && !tl_files_remove(copy, error))
            return FALSE;
    }
    /* Not cancellable: stopping half way would cost the whole build. */
    for (guint i = 0; i < difference->stale->len; i++)
        if (!place(self, difference->stale->pdata[i], NULL, NULL, error))
            return FALSE;
    return !self->builds_in_place || difference->edited->len == 0 ||
           renew_dependents(self, difference, error);
}

static guint count_compiles(const GPtrArray *entries) {
    guint count = 0;

    for (guint i = 0; i < entries->len; i++)
        count += tl_file_language_of(((const TlSurveyEntry *)entries->pdata[i])->path) !=
                 TL_LANGUAGE_NONE;
    return count;
}

TlMirror *tl_mirror_update(const TlMirrorOptions *options, TlMirrorChanges *changes,
                           GCancellable *cancellable, GError **error) {
    g_autoptr(TlMirror) self = g_new0(TlMirror, 1);
    self->project = g_strdup(options->project);
    self->root = g_build_filename(options->folder, "copy", NULL);
    self->manifest_file = g_build_filename(options->folder, "manifest", NULL);
    self->signature = g_compute_checksum_for_string(G_CHECKSUM_SHA256, options->signature, -1);
    self->builds_in_place = options->builds_in_place;
    self->manifest = tl_manifest_load(self->manifest_file, self->signature);

    const TlSurveyOptions survey = {self->project, self->builds_in_place, options->left_out,
                                    is_known, self->manifest};
    self->entries = tl_survey_take(&survey, self->manifest->reached, cancellable, error);
    if (self->entries == NULL)
        return NULL;

    g_auto(Difference) difference = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    compare(self, &difference);
    difference.changes.n_compiles =
        count_compiles(difference.needs_emptying ? self->entries : difference.stale);
    if (!tl_files_remove(self->manifest_file, error) ||
        !(difference.needs_emptying ? fill(self, options->folder, cancellable, error)
                                    : patch(self, &difference, error)))
        return NULL;
    *changes = difference.changes;
    return g_steal_pointer(&self);
}

gboolean tl_mirror_commit(TlMirror *self, GError **error) {
    g_hash_table_remove_all(self->manifest->records);
    for (guint i = 0; i < self->entries->len; i++) {
        const TlSurveyEntry *entry = self->entries->pdata[i];
        if (entry->treatment != TL_TREAT_WITHHOLD)
            tl_manifest_record(self->manifest, entry);
    }
    return tl_manifest_save(self->manifest, self->manifest_file, self->signature, error);
}

void tl_mirror_add_copies(const TlMirror *self, TlPathMap *source_to_copy) {
    g_autofree char *project_copy = dup_copy_path(self, self->project);
    GHashTableIter iter;
    gpointer path;

    tl_path_map_add(source_to_copy, self->project, project_copy);
    g_hash_table_iter_init(&iter, self->manifest->reached);
    while (g_hash_table_iter_next(&iter, &path, NULL)) {
        g_autofree char *copy = dup_copy_path(self, path);
        tl_path_map_add(source_to_copy, path, copy);
    }
}

gboolean tl_mirror_supply(TlMirror *self, const char *const *names, GPtrArray *supplied,
                          GError **error) {
    for (guint i = 0; i < self->entries->len; i++) {
        TlSurveyEntry *entry = self->entries->pdata[i];
        if (entry->treatment != TL_TREAT_WITHHOLD ||
            !g_strv_contains(names, strrchr(entry->path, '/') + 1) ||
            tl_files_has(self->root, entry->path))
            continue;

        entry->treatment = TL_TREAT_OUTDATE;
        g_hash_table_add(self->manifest->supplied, g_strdup(entry->path));
        g_ptr_array_add(supplied, entry->path);
        if (!place(self, entry, NULL, NULL, error))
            return FALSE;
    }
    return tl_mirror_commit(self, error);
}
