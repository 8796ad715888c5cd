/* Our end of the connection to an agent. One thread uses it at a time. */
#pragma once

#include "agent/tl-wire.h"

#include <gio/gio.h>

/* It is valid until the conduit is next used. */
typedef struct {
    TlWireType type;
    const char *bytes;
    gsize length;
} TlPacket;

typedef struct TlConduit TlConduit;

/* Takes the socket. `host` is for messages. */
TlConduit *tl_conduit_new(int socket_fd, const char *host);
void tl_conduit_free(TlConduit *self);

/* Whether the error is that of a connection which may work when it is tried again. */
gboolean tl_conduit_error_is_passing(const GError *error);
/* After a lost connection, or a cancellation in the middle of a reply. */
gboolean tl_conduit_is_broken(const TlConduit *self);
void tl_conduit_break(TlConduit *self);

/* These only collect what tl_conduit_flush(), or the next wait for a reply, sends. */
void tl_conduit_put_raw(TlConduit *self, const char *bytes, gsize length);
void tl_conduit_put_data(TlConduit *self, TlWireType type, const char *bytes, gsize length);
void tl_conduit_put_words(TlConduit *self, TlWireType type, const char *const *words);
#define tl_conduit_put(self, type, ...)                                                            \
    tl_conduit_put_words(self, type, (const char *[]){__VA_ARGS__, NULL})
gboolean tl_conduit_flush(TlConduit *self, GCancellable *cancellable, GError **error);

typedef enum {
    TL_WOKEN_BY_CONDUIT,
    TL_WOKEN_BY_OTHER,
    TL_WOKEN_BY_CANCELLING,
} TlWoken;

/* Sends, and waits until there is something to receive, or to read from `other_fd`, which may be
 * -1. Cancelling it does no harm to the conduit. */
TlWoken tl_conduit_wait(TlConduit *self, int other_fd, GCancellable *cancellable);

/* For what precedes the packets: a line if one has arrived whole, or else NULL with no error. Call
 * it after tl_conduit_wait(). */
char *tl_conduit_take_line(TlConduit *self, GError **error);

/* Waits for the next packet. */
gboolean tl_conduit_receive(TlConduit *self, TlPacket *packet, GCancellable *cancellable,
                            GError **error);

/* A word of a packet, or "" if it has too few. */
const char *tl_packet_get_word(const TlPacket *self, guint index);
gint64 tl_packet_get_number(const TlPacket *self, guint index);

typedef struct {
    char text[24];
} TlNumeral;

TlNumeral tl_numeral(gint64 number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlConduit, tl_conduit_free)
