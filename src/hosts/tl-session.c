#include "tl-session.h"

#include "tl-login.h"

#include <errno.h>
#include <glib/gi18n.h>

void tl_session_free(TlSession *self) {
    g_clear_pointer(&self->conduit, tl_conduit_free);
    /* Only this ssh: the shared connection, and its jump host's ssh, are in the same group. */
    if (self->process != NULL)
        g_subprocess_send_signal(self->process, SIGHUP);
    g_clear_object(&self->process);
    g_free(self->name);
    g_free(self->root);
    g_free(self->scratch);
    g_free(self->kit);
    g_strfreev(self->environment);
    g_free(self);
}

static gboolean read_greeting(TlSession *self, GCancellable *cancellable, GError **error) {
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
    TlPacket packet;

    if (!tl_conduit_receive(self->conduit, &packet, cancellable, error))
        return FALSE;
    for (guint i = 0; *tl_packet_get_word(&packet, i) != '\0'; i++)
        g_strv_builder_add(variables, tl_packet_get_word(&packet, i));
    self->environment = g_strv_builder_end(variables);

    if (!tl_conduit_receive(self->conduit, &packet, cancellable, error))
        return FALSE;
    self->n_processors = (guint)MAX(tl_packet_get_number(&packet, 0), 1);
    return TRUE;
}

TlSession *tl_session_open(const TlAddress *address, const TlDialogue *dialogue,
                           GCancellable *cancellable, GError **error) {
    g_autoptr(TlSession) self = g_new0(TlSession, 1);

    self->name = g_strdup(address->name);
    if (!tl_login(self, address, dialogue, cancellable, error) ||
        !read_greeting(self, cancellable, error))
        return NULL;
    return g_steal_pointer(&self);
}

void tl_session_put_command(TlSession *self, TlWireType type, const char *const *first,
                            const TlCommand *command) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const TlNumeral count =
        tl_numeral(command->environment != NULL ? g_strv_length(command->environment) : 0);

    g_strv_builder_addv(builder, (const char **)first);
    g_strv_builder_add_many(builder, command->folder != NULL ? command->folder : "", count.text,
                            NULL);
    if (command->environment != NULL)
        g_strv_builder_addv(builder, (const char **)command->environment);
    g_strv_builder_addv(builder, (const char **)command->argv);

    g_auto(GStrv) words = g_strv_builder_end(builder);
    tl_conduit_put_words(self->conduit, type, (const char *const *)words);
}

gboolean tl_session_fail_to_start(const TlSession *self, const TlCommand *command,
                                  const TlPacket *failure, GError **error) {
    const int number = (int)tl_packet_get_number(failure, 0);
    const char *subject = tl_packet_get_word(failure, 1);
    const gboolean is_program = g_str_equal(subject, command->argv[0]);

    if (number == ENOENT && is_program)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("“%s” was not found on %s. Install it there, or load it in the host’s set-up "
                      "lines."),
                    subject, self->name);
    else if (number == ENOENT)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                    _("The working folder “%s” does not exist on %s. Create it or choose another."),
                    subject, self->name);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    is_program ? _("Cannot start “%s” on %s: %s.")
                               : _("Cannot work in “%s” on %s: %s."),
                    subject, self->name, g_strerror(number));
    return FALSE;
}

gboolean tl_session_run(TlSession *self, const TlCommand *command, const TlStreams *streams,
                        GCancellable *cancellable, TlExit *exit, GError **error) {
    TlPacket packet = {TL_WIRE_DATA};

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    tl_session_put_command(self, TL_WIRE_RUN,
                           (const char *[]){streams->drop_errors ? "1" : "0", NULL}, command);
    while (packet.type == TL_WIRE_DATA) {
        if (tl_conduit_wait(self->conduit, -1, cancellable) == TL_WOKEN_BY_CANCELLING) {
            tl_conduit_put_data(self->conduit, TL_WIRE_INTERRUPT, "", 0);
            cancellable = NULL;
        }
        if (!tl_conduit_receive(self->conduit, &packet, NULL, error))
            return FALSE;
        if (packet.type == TL_WIRE_DATA)
            streams->output(packet.bytes, packet.length, streams->user_data);
    }
    if (packet.type != TL_WIRE_DONE)
        return tl_session_fail_to_start(self, command, &packet, error);
    *exit = (TlExit){(int)tl_packet_get_number(&packet, 0), (int)tl_packet_get_number(&packet, 1)};
    return TRUE;
}

static void append_output(const char *bytes, gsize length, gpointer text) {
    g_string_append_len(text, bytes, (gssize)length);
}

char *tl_session_capture(TlSession *self, const TlCommand *command, GCancellable *cancellable,
                         GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    const TlStreams streams = {TL_STREAMS_CALLBACK, append_output, bytes};
    TlExit exit;

    if (!tl_session_run(self, command, &streams, cancellable, &exit, error) ||
        g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;

    g_autofree char *text = g_utf8_make_valid(bytes->str, (gssize)bytes->len);
    if (exit.code == 0)
        return g_steal_pointer(&text);

    g_autofree char *how = tl_exit_describe(exit);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        *g_strstrip(text) != '\0' ? text : how);
    return NULL;
}
