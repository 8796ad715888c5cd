#include "tl-follow.h"

#include "tl-transfer.h"

#include <errno.h>

#define BEYOND_ALL_OUTPUT (G_MAXINT64 / 2)

gboolean tl_follow_start(TlSession *session, const char *folder, const TlCommand *command,
                         const struct winsize *terminal, GError **error) {
    const TlNumeral rows = tl_numeral(terminal != NULL ? MAX(terminal->ws_row, 1) : 0);
    const TlNumeral columns = tl_numeral(terminal != NULL ? terminal->ws_col : 0);
    TlPacket packet;

    tl_session_put_command(session, TL_WIRE_START,
                           (const char *[]){folder, rows.text, columns.text, NULL}, command);
    return tl_conduit_receive(session->conduit, &packet, NULL, error) &&
           (packet.type == TL_WIRE_DONE ||
            tl_session_fail_to_start(session, command, &packet, error));
}

gboolean tl_follow_stop(TlSession *session, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, TL_JOB_STOP, NULL);

    tl_transfer_make_folder(session, path);
    return tl_transfer_finish(session, NULL, error);
}

static void send_held_input(TlConduit *conduit, const TlFollowing *following) {
    if (following->n_held > 0)
        tl_conduit_put_data(conduit, TL_WIRE_INPUT, following->held_input, following->n_held);
}

static void read_input(TlFollowing *following) {
    const guint32 tag[TL_WIRE_TAG_SIZE / sizeof(guint32)] = {g_random_int(), g_random_int()};
    const gssize count =
        read(following->input_fd, following->held_input + sizeof tag, TL_WIRE_CHUNK);

    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (count <= 0)
        following->input_fd = -1;
    memcpy(following->held_input, tag, sizeof tag);
    following->n_held = sizeof tag + (gsize)MAX(count, 0);
}

static void take_output(TlFollowing *following, const TlPacket *packet) {
    const gboolean is_error = packet->type == TL_WIRE_ERROR_DATA;
    const TlOutputFunc pass_on = is_error ? following->errors : following->output;

    if (following->offsets[is_error] >= 0)
        following->offsets[is_error] += (gint64)packet->length;
    if (pass_on != NULL)
        pass_on(packet->bytes, packet->length, following->user_data);
}

static void take_status(TlFollowing *following, const TlPacket *packet) {
    const char *status = tl_packet_get_word(packet, 0);
    char *rest = NULL;

    if (following->output != NULL) {
        following->offsets[0] = tl_packet_get_number(packet, 1);
        following->offsets[1] = tl_packet_get_number(packet, 2);
    }
    following->exit.code = (int)g_ascii_strtoll(status, &rest, 10);
    following->exit.signal = (int)g_ascii_strtoll(rest, NULL, 10);
    if (g_str_equal(status, TL_JOB_GOES_ON))
        following->state = TL_FOLLOWED_GOES_ON;
    else
        following->state = g_str_equal(status, TL_JOB_LOST) ? TL_FOLLOWED_LOST : TL_FOLLOWED_ENDED;
}

gboolean tl_follow(TlSession *session, const char *folder, TlFollowing *following, int milliseconds,
                   GCancellable *interrupt, GError **error) {
    TlConduit *conduit = session->conduit;
    const gboolean skips = following->output == NULL;
    const TlNumeral output = tl_numeral(skips ? BEYOND_ALL_OUTPUT : following->offsets[0]);
    const TlNumeral errors = tl_numeral(skips ? BEYOND_ALL_OUTPUT : following->offsets[1]);
    const TlNumeral time = tl_numeral(milliseconds);
    TlPacket packet = {TL_WIRE_DATA};

    tl_conduit_put(conduit, TL_WIRE_FOLLOW, folder, output.text, errors.text, time.text);
    send_held_input(conduit, following);
    while (packet.type != TL_WIRE_DONE) {
        const TlWoken woken =
            tl_conduit_wait(conduit, following->n_held == 0 ? following->input_fd : -1, interrupt);
        if (woken == TL_WOKEN_BY_OTHER) {
            read_input(following);
            send_held_input(conduit, following);
            continue;
        }
        if (woken == TL_WOKEN_BY_CANCELLING) {
            tl_conduit_put_data(conduit, TL_WIRE_INTERRUPT, "", 0);
            interrupt = NULL;
        }
        if (!tl_conduit_receive(conduit, &packet, NULL, error))
            return FALSE;
        if (packet.type == TL_WIRE_DATA || packet.type == TL_WIRE_ERROR_DATA)
            take_output(following, &packet);
        if (packet.type == TL_WIRE_INPUT_TAKEN)
            following->n_held = 0;
    }
    take_status(following, &packet);
    return TRUE;
}
