#include "tl-twin.h"

#include "tl-file-kind.h"
#include "tl-files.h"
#include "tl-install.h"

#include <elf.h>
#include <errno.h>
#include <sys/stat.h>

#define STAGING_SUFFIX ".arriving"
#define SECOND G_GINT64_CONSTANT(1000000000)

enum {
    LARGEST_TEXT = 16 << 20
};

void tl_twin_free(TlTwin *self) {
    g_free(self->here);
    g_free(self->there);
    g_free(self->data_folder);
    g_free(self->ledger_file);
    tl_ledger_free(self->ledger);
    g_free(self);
}

/* Unlike g_string_replace(), it passes NULs, and takes linear time. */
static void replace(GString *text, const char *from, const char *to) {
    g_autoptr(GString) rest = g_string_new_len(text->str, (gssize)text->len);
    const char *end = rest->str + rest->len;
    const char *at = rest->str;

    g_string_truncate(text, 0);
    for (const char *found; (found = memmem(at, end - at, from, strlen(from))) != NULL;
         at = found + strlen(from))
        g_string_append(g_string_append_len(text, at, found - at), to);
    g_string_append_len(text, at, end - at);
}

void tl_twin_translate_back(const TlTwin *self, GString *text) {
    replace(text, self->there, self->here);
}

void tl_twin_translate(const TlTwin *self, GString *text) {
    static const TlInstallFile own_files[] = {TL_INSTALL_COMPILER_WRAPPER, TL_INSTALL_CMAKE_SCRIPT};

    replace(text, self->here, self->there);
    for (gsize i = 0; i < G_N_ELEMENTS(own_files); i++) {
        g_autofree char *ours = tl_install_dup_path(own_files[i]);
        g_autofree char *theirs = g_strconcat(self->session->kit, strrchr(ours, '/'), NULL);
        replace(text, ours, theirs);
    }
}

gboolean tl_twin_is_build_text(const char *path) {
    const TlFileKind kind = tl_file_kind_of(path);

    /* What lies at the top is Tautline's own. */
    if (strchr(path, '/') == NULL)
        return TRUE;
    return strstr(path, "/CMakeFiles/") == NULL &&
           (kind == TL_FILE_MAKEFILE || kind == TL_FILE_BUILD_SCRIPT ||
            g_str_has_suffix(path, ".json") || g_str_has_suffix(path, "/CMakeCache.txt"));
}

GPtrArray *tl_twin_list(TlTwin *self, GCancellable *cancellable, GError **error) {
    gint64 now = 0;
    GPtrArray *entries = tl_transfer_list(self->session, self->there, &now, cancellable, error);

    /* The reply took some time, so dates that use this are never in the host's future. */
    self->clock_offset = now - g_get_real_time() * 1000;
    return entries;
}

typedef struct {
    TlTwin *twin;
    TlLocalEntries *local;
    GHashTable *folders; /* the paths that are, or will be, real folders here */
    GPtrArray *arrived;  /* of TlEntry */
    GPtrArray *gone;     /* paths */
    GArray *downloads;
    char *staging;
} Pull;

static void clear_pull(Pull *pull) {
    tl_local_entries_free(pull->local);
    g_hash_table_unref(pull->folders);
    g_ptr_array_unref(pull->arrived);
    g_ptr_array_unref(pull->gone);
    g_array_unref(pull->downloads);
    g_free(pull->staging);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pull, clear_pull)

static gboolean has_changed_here(const Pull *pull, const char *path) {
    const TlLedgerRecord *record = g_hash_table_lookup(pull->twin->ledger->records, path);
    const TlLocalEntry *entry = g_hash_table_lookup(pull->local->by_path, path);

    if (record == NULL || entry == NULL)
        return record != NULL || entry != NULL;
    return record->stamp != entry->stamp;
}

static gboolean has_changed_there(const TlTwin *twin, const TlEntry *entry) {
    const TlLedgerRecord *record = g_hash_table_lookup(twin->ledger->records, entry->path);

    return record == NULL || record->kind != entry->kind ||
           (entry->kind == TL_WIRE_FILE &&
            (record->size != entry->size || record->time != entry->time));
}

/* How much of a product is wanted here; -1 for all. */
static gint64 get_wanted_size(const TlEntry *entry) {
    const TlFileKind kind = tl_file_kind_of(entry->path);

    if (entry->kind != TL_WIRE_FILE || entry->size == 0)
        return 0;
    if (entry->size <= LARGEST_TEXT &&
        (kind == TL_FILE_SOURCE || tl_twin_is_build_text(entry->path)))
        return -1;
    return kind == TL_FILE_OTHER && (entry->mode & S_IXUSR) != 0 ? (gint64)sizeof(Elf64_Ehdr) : 0;
}

static char *dup_staged_path(const Pull *pull, guint index) {
    return g_strdup_printf("%s/%u", pull->staging, index);
}

/* A change here wins, as it is yet to be pushed. Nothing is written through a link. */
static void compare(Pull *pull, const GPtrArray *entries) {
    const TlTwin *twin = pull->twin;
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) known = g_hash_table_get_keys(twin->ledger->records);

    g_hash_table_add(pull->folders, (gpointer) ".");
    for (guint i = 0; i < entries->len; i++) {
        TlEntry *entry = entries->pdata[i];
        g_autofree char *parent = g_path_get_dirname(entry->path);
        const TlLocalEntry *local = g_hash_table_lookup(pull->local->by_path, entry->path);
        const gboolean arrives = has_changed_there(twin, entry) &&
                                 !has_changed_here(pull, entry->path) &&
                                 g_hash_table_contains(pull->folders, parent) &&
                                 !g_str_equal(entry->path, twin->ledger->token) &&
                                 !g_str_equal(entry->path, TL_TWIN_LEFT_OUT);

        g_hash_table_add(present, entry->path);
        if (arrives ? entry->kind == TL_WIRE_FOLDER
                    : local != NULL && local->kind == TL_WIRE_FOLDER)
            g_hash_table_add(pull->folders, entry->path);
        if (arrives && get_wanted_size(entry) != 0)
            tl_downloads_add(pull->downloads, g_build_filename(twin->there, entry->path, NULL),
                             dup_staged_path(pull, pull->arrived->len), get_wanted_size(entry));
        if (arrives)
            g_ptr_array_add(pull->arrived, entry);
    }
    for (const GList *path = known; path != NULL; path = path->next)
        if (!g_hash_table_contains(present, path->data))
            g_ptr_array_add(pull->gone, g_strdup(path->data));
}

static gboolean forget(const Pull *pull, const char *path, GError **error) {
    g_autofree char *whole = g_build_filename(pull->twin->here, path, NULL);
    const gboolean is_forgotten = has_changed_here(pull, path) || tl_files_remove(whole, error);

    g_hash_table_remove(pull->twin->ledger->records, path);
    return is_forgotten;
}

static gboolean write_file(const Pull *pull, const TlEntry *entry, const char *staged,
                           const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length = 0;

    g_file_get_contents(staged, &bytes, &length, NULL);
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    if (tl_twin_is_build_text(entry->path))
        tl_twin_translate_back(pull->twin, text);
    return g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                                    entry->kind == TL_WIRE_FILE ? (int)entry->mode | 0600 : 0600,
                                    error);
}

static gboolean place(const Pull *pull, guint index, GError **error) {
    const TlTwin *twin = pull->twin;
    const TlEntry *entry = pull->arrived->pdata[index];
    g_autofree char *path = g_build_filename(twin->here, entry->path, NULL);
    g_autofree char *staged = dup_staged_path(pull, index);
    TlLocalEntry placed;

    if (!tl_files_remove(path, error) ||
        !(entry->kind == TL_WIRE_FOLDER ? tl_files_make_folder(path, error)
                                        : write_file(pull, entry, staged, path, error)))
        return FALSE;
    if (!tl_local_entry_read(&placed, twin->here, entry->path))
        return tl_files_fail_to_write(path, errno, error);
    tl_ledger_record(twin->ledger, entry, placed.stamp, TRUE);
    return TRUE;
}

/* Without the ledger both sides start afresh, so an interruption cannot pass a stand-in off as a
 * change of ours. */
static gboolean apply(const Pull *pull, GError **error) {
    if (!tl_files_remove(pull->twin->ledger_file, error))
        return FALSE;
    for (guint i = 0; i < pull->gone->len; i++)
        if (!forget(pull, pull->gone->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < pull->arrived->len; i++)
        if (!place(pull, i, error))
            return FALSE;
    return tl_ledger_save(pull->twin->ledger, pull->twin->ledger_file, error) &&
           tl_files_remove(pull->staging, error);
}

/* All but the token's folder have a record then. */
static gboolean is_as_recorded(const TlTwin *self, const GPtrArray *entries) {
    guint n_same = 0;

    for (guint i = 0; i < entries->len; i++)
        n_same += !has_changed_there(self, entries->pdata[i]);
    return n_same == g_hash_table_size(self->ledger->records) && entries->len == n_same + 1;
}

static gboolean pull_entries(TlTwin *self, const GPtrArray *entries, GCancellable *cancellable,
                             GError **error) {
    if (is_as_recorded(self, entries))
        return TRUE;
    g_auto(Pull) pull = {self,
                         tl_local_entries_scan(self->here, TL_TWIN_LEFT_OUT),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         g_ptr_array_new(),
                         g_ptr_array_new_with_free_func(g_free),
                         tl_downloads_new(),
                         g_strconcat(self->here, STAGING_SUFFIX, NULL)};

    compare(&pull, entries);
    return pull.arrived->len + pull.gone->len == 0 ||
           (tl_files_remove(pull.staging, error) &&
            tl_transfer_fetch(self->session, pull.downloads, NULL, NULL, cancellable, error) &&
            apply(&pull, error));
}

gboolean tl_twin_pull(TlTwin *self, GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) entries = tl_twin_list(self, cancellable, error);
    return entries != NULL && pull_entries(self, entries, cancellable, error);
}

/* After the host's clock was set back, no edit would seem newer than what was built before. */
static gboolean can_be_trusted(const TlTwin *self, const GPtrArray *entries) {
    const gint64 latest = g_get_real_time() * 1000 + self->clock_offset + 2 * SECOND;
    gboolean has_token = FALSE;

    for (guint i = 0; i < entries->len; i++) {
        const TlEntry *entry = entries->pdata[i];
        if (entry->kind == TL_WIRE_FILE && entry->time > latest)
            return FALSE;
        has_token |= g_str_equal(entry->path, self->ledger->token);
    }
    return has_token && g_file_test(self->here, G_FILE_TEST_IS_DIR);
}

static gboolean start_afresh(TlTwin *self, GCancellable *cancellable, GError **error) {
    if (!tl_files_remove(self->ledger_file, error) || !tl_files_remove(self->here, error))
        return FALSE;
    tl_ledger_free(self->ledger);
    self->ledger = tl_ledger_load(self->ledger_file);

    g_autofree char *token = g_build_filename(self->there, self->ledger->token, NULL);
    tl_transfer_remove(self->session, self->there);
    tl_transfer_make_folder(self->session, token);
    return tl_transfer_finish(self->session, cancellable, error) &&
           tl_files_make_folder(self->here, error) &&
           tl_ledger_save(self->ledger, self->ledger_file, error);
}

TlTwin *tl_twin_open(TlSession *session, const TlDialogue *dialogue, const char *here,
                     const char *there, const char *data_folder, GCancellable *cancellable,
                     GError **error) {
    g_autoptr(TlTwin) self = g_new(TlTwin, 1);

    *self = (TlTwin){session,
                     dialogue,
                     g_strdup(here),
                     g_strdup(there),
                     g_strdup(data_folder),
                     g_strconcat(here, ".ledger", NULL)};
    self->ledger = tl_ledger_load(self->ledger_file);

    g_autoptr(GPtrArray) entries = tl_twin_list(self, cancellable, error);
    if (entries == NULL ||
        !(can_be_trusted(self, entries) ? pull_entries(self, entries, cancellable, error)
                                        : start_afresh(self, cancellable, error)))
        return NULL;
    return g_steal_pointer(&self);
}
