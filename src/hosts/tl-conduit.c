#include "tl-conduit.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/socket.h>

struct TlConduit {
    int fd;
    char *host;
    GString *outgoing;
    GString *incoming;
    gsize consumed;
    gboolean is_broken;
};

TlConduit *tl_conduit_new(int socket_fd, const char *host) {
    const TlConduit conduit = {socket_fd, g_strdup(host), g_string_new(NULL), g_string_new(NULL)};
    return g_memdup2(&conduit, sizeof conduit);
}

void tl_conduit_free(TlConduit *self) {
    close(self->fd);
    g_free(self->host);
    g_string_free(self->outgoing, TRUE);
    g_string_free(self->incoming, TRUE);
    g_free(self);
}

gboolean tl_conduit_error_is_passing(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED) ||
           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_HOST_UNREACHABLE);
}

gboolean tl_conduit_is_broken(const TlConduit *self) {
    return self->is_broken;
}

void tl_conduit_break(TlConduit *self) {
    self->is_broken = TRUE;
    shutdown(self->fd, SHUT_RDWR);
}

static gboolean fail(TlConduit *self, GCancellable *cancellable, GError **error) {
    tl_conduit_break(self);
    if (!g_cancellable_set_error_if_cancelled(cancellable, error))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED,
                    _("The connection to %s was lost."), self->host);
    return FALSE;
}

void tl_conduit_put_raw(TlConduit *self, const char *bytes, gsize length) {
    g_string_append_len(self->outgoing, bytes, (gssize)length);
}

static void put_header(TlConduit *self, TlWireType type, gsize length) {
    const guint32 ordered = GUINT32_TO_BE((guint32)length);

    g_string_append_c(self->outgoing, (char)type);
    tl_conduit_put_raw(self, (const char *)&ordered, sizeof ordered);
}

void tl_conduit_put_data(TlConduit *self, TlWireType type, const char *bytes, gsize length) {
    put_header(self, type, length);
    tl_conduit_put_raw(self, bytes, length);
}

void tl_conduit_put_words(TlConduit *self, TlWireType type, const char *const *words) {
    gsize length = 0;

    for (const char *const *word = words; *word != NULL; word++)
        length += strlen(*word) + 1;
    put_header(self, type, length);
    for (; *words != NULL; words++)
        tl_conduit_put_raw(self, *words, strlen(*words) + 1);
}

/* Cancelling wins, or a flood of output would hide it. */
static TlWoken wait_for(const TlConduit *self, short events, int other_fd,
                        GCancellable *cancellable) {
    struct pollfd fds[] = {
        {g_cancellable_get_fd(cancellable), POLLIN}, {other_fd, POLLIN}, {self->fd, events}};

    while (poll(fds, G_N_ELEMENTS(fds), -1) < 0 && errno == EINTR)
        ;
    if (fds[0].fd >= 0)
        g_cancellable_release_fd(cancellable);
    if (fds[0].revents != 0)
        return TL_WOKEN_BY_CANCELLING;
    return fds[1].revents != 0 ? TL_WOKEN_BY_OTHER : TL_WOKEN_BY_CONDUIT;
}

static gboolean take_in(TlConduit *self) {
    g_string_erase(self->incoming, 0, (gssize)self->consumed);
    self->consumed = 0;

    const gsize held = self->incoming->len;
    const gsize room = 4 * (gsize)TL_WIRE_CHUNK;
    g_string_set_size(self->incoming, held + room);
    const gssize count = recv(self->fd, self->incoming->str + held, room, MSG_DONTWAIT);
    const gboolean is_open = count > 0 || (count < 0 && errno == EAGAIN);
    g_string_set_size(self->incoming, held + (gsize)MAX(count, 0));
    return is_open;
}

gboolean tl_conduit_flush(TlConduit *self, GCancellable *cancellable, GError **error) {
    for (gsize done = 0; done < self->outgoing->len;) {
        if (wait_for(self, POLLOUT, -1, cancellable) == TL_WOKEN_BY_CANCELLING)
            return fail(self, cancellable, error);

        const gssize count = send(self->fd, self->outgoing->str + done, self->outgoing->len - done,
                                  MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN)
            return fail(self, NULL, error);
        done += (gsize)MAX(count, 0);
    }
    g_string_truncate(self->outgoing, 0);
    return TRUE;
}

/* With its header; 0 until that has arrived. */
static gsize get_next_size(const TlConduit *self) {
    guint32 length;

    if (self->incoming->len - self->consumed < TL_WIRE_HEADER_SIZE)
        return 0;
    memcpy(&length, self->incoming->str + self->consumed + 1, sizeof length);
    return TL_WIRE_HEADER_SIZE + (gsize)GUINT32_FROM_BE(length);
}

static gboolean has_packet(const TlConduit *self) {
    const gsize size = get_next_size(self);
    return size > 0 && size <= self->incoming->len - self->consumed;
}

TlWoken tl_conduit_wait(TlConduit *self, int other_fd, GCancellable *cancellable) {
    /* A failure shows when the reply is read. */
    tl_conduit_flush(self, NULL, NULL);
    return has_packet(self) ? TL_WOKEN_BY_CONDUIT : wait_for(self, POLLIN, other_fd, cancellable);
}

char *tl_conduit_take_line(TlConduit *self, GError **error) {
    const gboolean is_open = take_in(self) && self->incoming->len < TL_WIRE_LARGEST_PACKET;
    const char *end = memchr(self->incoming->str, '\n', self->incoming->len);

    if (end == NULL) {
        if (!is_open)
            fail(self, NULL, error);
        return NULL;
    }
    self->consumed = (gsize)(end - self->incoming->str) + 1;
    return g_strndup(self->incoming->str, self->consumed - 1);
}

gboolean tl_conduit_receive(TlConduit *self, TlPacket *packet, GCancellable *cancellable,
                            GError **error) {
    if (!tl_conduit_flush(self, cancellable, error))
        return FALSE;
    while (!has_packet(self))
        if (get_next_size(self) > TL_WIRE_LARGEST_PACKET ||
            wait_for(self, POLLIN, -1, cancellable) == TL_WOKEN_BY_CANCELLING || !take_in(self))
            return fail(self, cancellable, error);

    const char *start = self->incoming->str + self->consumed;
    const gsize size = get_next_size(self);
    *packet =
        (TlPacket){(TlWireType)*start, start + TL_WIRE_HEADER_SIZE, size - TL_WIRE_HEADER_SIZE};
    self->consumed += size;
    return TRUE;
}

const char *tl_packet_get_word(const TlPacket *self, guint index) {
    const char *word = self->bytes;

    for (const char *end; (end = memchr(word, '\0', self->bytes + self->length - word)) != NULL;
         word = end + 1)
        if (index-- == 0)
            return word;
    return "";
}

gint64 tl_packet_get_number(const TlPacket *self, guint index) {
    return g_ascii_strtoll(tl_packet_get_word(self, index), NULL, 10);
}

TlNumeral tl_numeral(gint64 number) {
    TlNumeral numeral;
    g_snprintf(numeral.text, sizeof numeral.text, "%" G_GINT64_FORMAT, number);
    return numeral;
}
