#include "tl-transfer.h"

#include "tl-files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define PART_SUFFIX ".tautline-part"

enum {
    /* Requests are sent ahead of their replies, but never so many that both sides could block. */
    MOST_REQUEST_BYTES = 16 << 10
};

static gboolean fail(const TlSession *session, const TlPacket *failure, GError **error) {
    const int number = (int)tl_packet_get_number(failure, 0);

    g_set_error(error, G_IO_ERROR,
                number == ENOSPC || number == EDQUOT ? G_IO_ERROR_NO_SPACE : G_IO_ERROR_FAILED,
                number == ENOSPC || number == EDQUOT
                    ? _("Cannot write “%s” on %s: %s. Free some space there and try again.")
                    : _("Cannot use “%s” on %s: %s."),
                tl_packet_get_word(failure, 1), session->name, g_strerror(number));
    return FALSE;
}

static gboolean stays_inside(const char *path) {
    g_autofree char *whole = g_strconcat("/", path, NULL);
    g_autofree char *canonical = g_canonicalize_filename(whole, NULL);
    return *path != '\0' && *path != '/' && g_str_equal(whole, canonical);
}

static TlEntry *new_entry(const TlPacket *packet) {
    const char *path = tl_packet_get_word(packet, 4);
    TlEntry *entry = g_malloc(sizeof *entry + strlen(path) + 1);

    *entry = (TlEntry){(TlWireKind)*tl_packet_get_word(packet, 0),
                       (guint)tl_packet_get_number(packet, 3) & 0777,
                       tl_packet_get_number(packet, 1), tl_packet_get_number(packet, 2)};
    memcpy(entry->path, path, strlen(path) + 1);
    return entry;
}

GPtrArray *tl_transfer_list(TlSession *session, const char *folder, gint64 *now,
                            GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    TlPacket packet = {TL_WIRE_DATA};

    tl_conduit_put(session->conduit, TL_WIRE_LIST, folder);
    while (packet.type == TL_WIRE_DATA) {
        if (!tl_conduit_receive(session->conduit, &packet, cancellable, error))
            return NULL;
        if (packet.type == TL_WIRE_DATA && stays_inside(tl_packet_get_word(&packet, 4)))
            g_ptr_array_add(entries, new_entry(&packet));
    }
    if (packet.type != TL_WIRE_DONE) {
        fail(session, &packet, error);
        return NULL;
    }
    if (now != NULL)
        *now = tl_packet_get_number(&packet, 0);
    return g_steal_pointer(&entries);
}

void tl_transfer_make_folder(TlSession *session, const char *path) {
    tl_conduit_put(session->conduit, TL_WIRE_MAKE_FOLDER, path);
}

void tl_transfer_make_link(TlSession *session, const char *path, const char *target) {
    tl_conduit_put(session->conduit, TL_WIRE_MAKE_LINK, path, target);
}

void tl_transfer_remove(TlSession *session, const char *path) {
    tl_conduit_put(session->conduit, TL_WIRE_REMOVE, path);
}

void tl_transfer_copy(TlSession *session, const char *from, const char *to,
                      const char *data_folder) {
    tl_conduit_put(session->conduit, TL_WIRE_COPY, from, to,
                   data_folder != NULL ? data_folder : "");
}

static void open_draft(TlSession *session, const TlUpload *upload) {
    g_autofree char *folder = g_path_get_dirname(upload->path);
    g_autofree char *beside = g_build_filename(folder, PART_SUFFIX, NULL);
    const TlNumeral offset = tl_numeral(upload->offset);

    tl_conduit_put(session->conduit, TL_WIRE_OPEN, upload->draft != NULL ? upload->draft : beside,
                   offset.text);
}

static void close_draft(TlSession *session, const TlUpload *upload) {
    const TlNumeral mode = tl_numeral(upload->mode);
    const TlNumeral time = tl_numeral(upload->time);

    tl_conduit_put(session->conduit, TL_WIRE_CLOSE, upload->path, mode.text, time.text);
}

void tl_transfer_write(TlSession *session, const char *path, const char *text, guint mode) {
    const TlUpload upload = {path, mode, -1};

    open_draft(session, &upload);
    tl_conduit_put_data(session->conduit, TL_WIRE_DATA, text, strlen(text));
    close_draft(session, &upload);
}

gboolean tl_transfer_send(TlSession *session, const TlUpload *upload, GInputStream *rest,
                          GCancellable *cancellable, GError **error) {
    char bytes[TL_WIRE_CHUNK];
    gssize count;

    open_draft(session, upload);
    while ((count = g_input_stream_read(rest, bytes, sizeof bytes, cancellable, error)) > 0) {
        tl_conduit_put_data(session->conduit, TL_WIRE_DATA, bytes, (gsize)count);
        if (!tl_conduit_flush(session->conduit, cancellable, error))
            return FALSE;
    }
    if (count < 0)
        tl_conduit_break(session->conduit);
    else
        close_draft(session, upload);
    return count == 0;
}

gboolean tl_transfer_finish(TlSession *session, GCancellable *cancellable, GError **error) {
    TlPacket packet;

    tl_conduit_put_data(session->conduit, TL_WIRE_SYNC, "", 0);
    return tl_conduit_receive(session->conduit, &packet, cancellable, error) &&
           (packet.type == TL_WIRE_DONE || fail(session, &packet, error));
}

static void clear_download(gpointer data) {
    const TlDownload *download = data;
    g_free(download->from);
    g_free(download->to);
}

GArray *tl_downloads_new(void) {
    GArray *downloads = g_array_new(FALSE, FALSE, sizeof(TlDownload));
    g_array_set_clear_func(downloads, clear_download);
    return downloads;
}

void tl_downloads_add(GArray *downloads, char *from, char *to, gint64 most) {
    const TlDownload download = {from, to, most};
    g_array_append_val(downloads, download);
}

typedef struct {
    TlSession *session;
    TlFetchedFunc fetched;
    gpointer user_data;
    GCancellable *cancellable;
    gint64 bytes;
} Fetch;

static void count_bytes(Fetch *fetch, gint64 bytes) {
    fetch->bytes += bytes;
    if (fetch->fetched != NULL)
        fetch->fetched(fetch->bytes, fetch->user_data);
}

/* -1 for a missing file. */
static gint64 get_size(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0 ? status.st_size : -1;
}

static void put_read(TlSession *session, const char *path, gint64 offset, gint64 most) {
    const TlNumeral from = tl_numeral(offset);
    const TlNumeral count = tl_numeral(most);
    tl_conduit_put(session->conduit, TL_WIRE_READ, path, from.text, count.text);
}

/* FALSE if it is here already. */
static gboolean request(Fetch *fetch, const TlDownload *download) {
    g_autofree char *part = g_strconcat(download->to, PART_SUFFIX, NULL);
    const gint64 whole = get_size(download->to);
    const gint64 held = whole >= 0 ? whole : get_size(part);

    count_bytes(fetch, MAX(held, 0));
    if (whole < 0)
        put_read(fetch->session, download->from, MAX(held, 0),
                 download->most < 0 ? -1 : MAX(download->most - MAX(held, 0), 0));
    return whole < 0;
}

static gboolean receive_data(Fetch *fetch, TlDownload *download, FILE *file, GError **error) {
    for (TlPacket packet;
         tl_conduit_receive(fetch->session->conduit, &packet, fetch->cancellable, error);) {
        if (packet.type != TL_WIRE_DATA) {
            download->failure =
                packet.type == TL_WIRE_DONE ? 0 : (int)tl_packet_get_number(&packet, 0);
            return TRUE;
        }
        if (fwrite(packet.bytes, 1, packet.length, file) != packet.length)
            return tl_files_fail_to_write(download->to, errno, error);
        count_bytes(fetch, (gint64)packet.length);
    }
    return FALSE;
}

static gboolean receive(Fetch *fetch, TlDownload *download, GError **error) {
    g_autofree char *part = g_strconcat(download->to, PART_SUFFIX, NULL);
    g_autofree char *folder = g_path_get_dirname(part);
    if (!tl_files_make_folder(folder, error))
        return FALSE;
    FILE *file = fopen(part, "abe");
    if (file == NULL)
        return tl_files_fail_to_write(download->to, errno, error);

    const gboolean has_ended = receive_data(fetch, download, file, error);
    const gboolean is_written = fclose(file) == 0;
    if (!has_ended)
        return FALSE;
    return (is_written &&
            (download->failure != 0 ? g_unlink(part) : g_rename(part, download->to)) == 0) ||
           tl_files_fail_to_write(download->to, errno, error);
}

gboolean tl_transfer_fetch(TlSession *session, GArray *downloads, TlFetchedFunc fetched,
                           gpointer user_data, GCancellable *cancellable, GError **error) {
    Fetch fetch = {session, fetched, user_data, cancellable};

    for (guint next = 0; next < downloads->len;) {
        g_autoptr(GPtrArray) awaited = g_ptr_array_new();

        for (gsize size = 0; next < downloads->len && size < MOST_REQUEST_BYTES; next++) {
            TlDownload *download = &g_array_index(downloads, TlDownload, next);
            if (request(&fetch, download))
                g_ptr_array_add(awaited, download);
            size += strlen(download->from) + 2 * sizeof(TlNumeral);
        }
        for (guint i = 0; i < awaited->len; i++) {
            if (!receive(&fetch, awaited->pdata[i], error)) {
                tl_conduit_break(session->conduit);
                return FALSE;
            }
        }
    }
    return TRUE;
}

gboolean tl_downloads_check(const GArray *downloads, const TlSession *session, GError **error) {
    for (guint i = 0; i < downloads->len; i++) {
        const TlDownload *download = &g_array_index(downloads, TlDownload, i);
        if (download->failure != 0) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Cannot read “%s” on %s: %s."),
                        download->from, session->name, g_strerror(download->failure));
            return FALSE;
        }
    }
    return TRUE;
}

char *tl_transfer_read_text(TlSession *session, const char *path, gint64 offset, gint64 most,
                            GCancellable *cancellable, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);

    put_read(session, path, offset, most);
    for (TlPacket packet; tl_conduit_receive(session->conduit, &packet, cancellable, error);) {
        if (packet.type != TL_WIRE_DATA)
            return g_utf8_make_valid(bytes->str, (gssize)bytes->len);
        g_string_append_len(bytes, packet.bytes, (gssize)packet.length);
    }
    return NULL;
}
