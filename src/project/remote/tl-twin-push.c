#include "tl-twin.h"

#include "tl-files.h"
#include "tl-mirror.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define SECOND G_GINT64_CONSTANT(1000000000)
#define MOST_DATA_BYTES G_GINT64_CONSTANT(1000000000)

typedef struct {
    TlTwin *twin;
    GCancellable *cancellable;
    TlLocalEntries *local;
    GPtrArray *sent;       /* of TlLocalEntry */
    GPtrArray *data_there; /* of TlEntry; NULL until it is needed */
    GHashTable *data_by_path;
    gint64 data_bytes;
    gint64 earliest; /* by the host's clock: the first date that is newer than every product */
    gboolean has_removed;
    gboolean has_removed_link;
    gboolean has_sent_data;
} Push;

static void clear_push(Push *push) {
    tl_local_entries_free(push->local);
    g_ptr_array_unref(push->sent);
    g_clear_pointer(&push->data_by_path, g_hash_table_unref);
    g_clear_pointer(&push->data_there, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Push, clear_push)

static gint64 get_host_time(const TlTwin *twin) {
    return g_get_real_time() * 1000 + twin->clock_offset;
}

static gboolean remove_if_gone(gpointer path, gpointer value, gpointer user_data) {
    Push *push = user_data;
    const TlLedgerRecord *record = value;
    const TlLocalEntry *entry = g_hash_table_lookup(push->local->by_path, path);

    if (entry != NULL && entry->stamp == record->stamp) {
        /* Some file systems keep whole seconds. */
        if (record->is_product && record->kind == TL_WIRE_FILE)
            push->earliest =
                MAX(push->earliest, record->time + (record->time % SECOND == 0 ? SECOND : 1000));
        return FALSE;
    }

    g_autofree char *there = g_build_filename(push->twin->there, path, NULL);
    tl_transfer_remove(push->twin->session, there);
    push->has_removed = TRUE;
    push->has_removed_link |= record->kind == TL_WIRE_LINK;
    return TRUE;
}

/* Files keep their ages, so their order stays, whatever the host's clock says. */
static gint64 get_date(const Push *push, const TlLocalEntry *entry) {
    if (entry->time == TL_MIRROR_OUTDATED * SECOND)
        return entry->time;
    return MAX(MIN(entry->time + push->twin->clock_offset, get_host_time(push->twin)),
               push->earliest);
}

static GInputStream *open_file(const TlTwin *twin, const char *path, gboolean translates,
                               GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    if (!translates)
        return G_INPUT_STREAM(g_file_read(file, NULL, error));

    g_autofree char *bytes = NULL;
    gsize length;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;

    GString *text = g_string_new_len(bytes, (gssize)length);
    tl_twin_translate(twin, text);
    g_autoptr(GBytes) translated = g_string_free_to_bytes(text);
    return g_memory_input_stream_new_from_bytes(translated);
}

static const TlEntry *find_data(const Push *push, const char *path) {
    return g_hash_table_lookup(push->data_by_path, path + 1);
}

static gboolean list_data(Push *push, GError **error) {
    push->data_there = tl_transfer_list(push->twin->session, push->twin->data_folder, NULL,
                                        push->cancellable, error);
    push->data_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; push->data_there != NULL && i < push->data_there->len; i++) {
        TlEntry *entry = push->data_there->pdata[i];
        g_hash_table_insert(push->data_by_path, entry->path, entry);
    }
    return push->data_there != NULL;
}

/* It lies outside the twins, so that all modes share it. Its draft is named for its version, so
 * that a later push can go on with it. */
static gboolean send_data(Push *push, const char *path, const GStatBuf *status, GError **error) {
    const TlTwin *twin = push->twin;
    if (push->data_there == NULL && !list_data(push, error))
        return FALSE;

    const gint64 version = status->st_ctim.tv_sec * SECOND + status->st_ctim.tv_nsec;
    g_autofree char *mark = g_strdup_printf("%s.%" G_GINT64_FORMAT, path, version);
    g_autofree char *part = g_strconcat(mark, ".part", NULL);
    if (find_data(push, path) != NULL && find_data(push, mark) != NULL)
        return TRUE;

    g_autofree char *there = g_strconcat(twin->data_folder, path, NULL);
    g_autofree char *folder = g_path_get_dirname(there);
    g_autofree char *draft = g_strconcat(twin->data_folder, part, NULL);
    g_autofree char *done = g_strconcat(twin->data_folder, mark, NULL);
    g_autofree char *size = g_format_size(status->st_size);
    const TlEntry *begun = find_data(push, part);
    const TlUpload upload = {there, status->st_mode & 0777, -1, draft,
                             begun != NULL ? MIN(begun->size, status->st_size) : 0};
    g_autoptr(GInputStream) stream = open_file(twin, path, FALSE, error);

    tl_dialogue_tell(twin->dialogue, _("Copying “%s” (%s) to %s…"), strrchr(path, '/') + 1, size,
                     twin->session->name);
    tl_transfer_make_folder(twin->session, folder);
    if (stream == NULL ||
        !g_seekable_seek(G_SEEKABLE(stream), upload.offset, G_SEEK_SET, NULL, error) ||
        !tl_transfer_send(twin->session, &upload, stream, push->cancellable, error))
        return FALSE;
    tl_transfer_write(twin->session, done, "", 0600);
    push->has_sent_data = TRUE;
    return TRUE;
}

/* What the user has deleted here must not fill a quota there. */
static gboolean drop_old_data(Push *push, GError **error) {
    if (push->twin->data_folder == NULL || !push->has_removed_link)
        return TRUE;
    if (push->data_there == NULL && !list_data(push, error))
        return FALSE;

    g_autoptr(GRegex) version = g_regex_new("\\.\\d{16,}(?:\\.part)?\\z", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < push->data_there->len; i++) {
        const TlEntry *entry = push->data_there->pdata[i];
        g_autofree char *name = g_regex_replace_literal(version, entry->path, -1, 0, "", 0, NULL);
        g_autofree char *there = g_build_filename(push->twin->data_folder, entry->path, NULL);

        if (entry->kind == TL_WIRE_FILE && !tl_files_has("/", name) &&
            !tl_files_has("/", entry->path))
            tl_transfer_remove(push->twin->session, there);
    }
    return TRUE;
}

/* The copy links to the user's own file where that is large. */
static gboolean is_large_data(const TlTwin *twin, const char *here, const char *link_text,
                              GStatBuf *status) {
    return twin->data_folder != NULL && link_text != NULL && g_path_is_absolute(link_text) &&
           g_str_has_suffix(here, link_text) && g_stat(link_text, status) == 0 &&
           S_ISREG(status->st_mode);
}

static gboolean send_link(Push *push, const char *here, const char *there, gboolean has_changed,
                          GError **error) {
    const TlTwin *twin = push->twin;
    g_autofree char *link_text = g_file_read_link(here, NULL);
    g_autoptr(GString) target = g_string_new(link_text);
    GStatBuf status;

    if (!is_large_data(twin, here, link_text, &status)) {
        tl_twin_translate(twin, target);
        if (has_changed && twin->data_folder != NULL && g_path_is_absolute(target->str) &&
            g_file_test(link_text, G_FILE_TEST_IS_DIR))
            tl_dialogue_tell(
                twin->dialogue,
                _("“%s” is a link to “%s”, outside the project, which is not copied to "
                  "%s. If the program needs it, put it there and give its path."),
                strrchr(here, '/') + 1, link_text, twin->session->name);
    } else if (push->data_bytes + status.st_size <= MOST_DATA_BYTES) {
        push->data_bytes += status.st_size;
        /* Even for an old link: clusters purge files that nobody has used for a while. */
        if (!send_data(push, link_text, &status, error))
            return FALSE;
        g_string_prepend(target, twin->data_folder);
    } else if (has_changed) {
        tl_dialogue_tell(twin->dialogue,
                         _("“%s” is not copied to %s, as the project has over 1 GB of data. If the "
                           "program needs it, put it there and give its path."),
                         link_text, twin->session->name);
    }
    if (has_changed)
        tl_transfer_make_link(twin->session, there, target->str);
    return TRUE;
}

static gboolean send_entry(Push *push, TlLocalEntry *entry, GError **error) {
    const TlTwin *twin = push->twin;
    const gboolean has_changed = !g_hash_table_contains(twin->ledger->records, entry->path);
    if (!has_changed && entry->kind != TL_WIRE_LINK)
        return TRUE;

    g_autofree char *here = g_build_filename(twin->here, entry->path, NULL);
    g_autofree char *there = g_build_filename(twin->there, entry->path, NULL);
    if (has_changed)
        g_ptr_array_add(push->sent, entry);
    if (entry->kind == TL_WIRE_LINK)
        return send_link(push, here, there, has_changed, error);
    if (entry->kind == TL_WIRE_FOLDER) {
        tl_transfer_make_folder(twin->session, there);
        return TRUE;
    }

    const TlUpload upload = {there, entry->mode, get_date(push, entry)};
    g_autoptr(GInputStream) stream =
        open_file(twin, here, tl_twin_is_build_text(entry->path), error);
    return stream != NULL &&
           tl_transfer_send(twin->session, &upload, stream, push->cancellable, error);
}

/* The host's file system may have rounded the dates. */
static gboolean record_sent(const Push *push, GError **error) {
    TlTwin *twin = push->twin;
    g_autoptr(GPtrArray) entries = tl_twin_list(twin, push->cancellable, error);

    for (guint i = 0; entries != NULL && i < entries->len; i++) {
        const TlEntry *entry = entries->pdata[i];
        const TlLocalEntry *local = g_hash_table_lookup(push->local->by_path, entry->path);
        if (local != NULL && !g_hash_table_contains(twin->ledger->records, entry->path))
            tl_ledger_record(twin->ledger, entry, local->stamp, FALSE);
    }
    return entries != NULL && tl_ledger_save(twin->ledger, twin->ledger_file, error);
}

gboolean tl_twin_push(TlTwin *self, GCancellable *cancellable, GError **error) {
    g_auto(Push) push = {self, cancellable, tl_local_entries_scan(self->here, TL_TWIN_LEFT_OUT),
                         g_ptr_array_new()};

    g_hash_table_foreach_remove(self->ledger->records, remove_if_gone, &push);
    for (guint i = 0; i < push.local->list->len; i++)
        if (!send_entry(&push, push.local->list->pdata[i], error))
            return FALSE;
    if (!drop_old_data(&push, error))
        return FALSE;
    if (push.sent->len == 0 && !push.has_removed && !push.has_sent_data)
        return TRUE;

    /* Build tools object to a file from the future. */
    g_usleep((gulong)CLAMP(push.earliest - get_host_time(self), 0, 3 * SECOND) / 1000);
    return tl_transfer_finish(self->session, cancellable, error) && record_sent(&push, error);
}
