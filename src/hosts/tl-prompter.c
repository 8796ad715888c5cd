#include "tl-prompter.h"

#include "tl-askpass.h"
#include "tl-install.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/socket.h>

enum {
    LONGEST_QUESTION = 16384
};

struct TlPrompter {
    char *path;
    GSocket *listener;
    GSocket *asker;
    char *last_prompt;
};

void tl_dialogue_tell(const TlDialogue *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    if (self->tell != NULL)
        self->tell(text, self->user_data);
}

TlPrompter *tl_prompter_new(const char *folder, TlCommand *ssh, GError **error) {
    g_autoptr(TlPrompter) self = g_new0(TlPrompter, 1);
    g_autofree char *helper = tl_install_dup_path(TL_INSTALL_ASKPASS);

    self->path = g_strdup_printf("%s/ask-%08x", folder, g_random_int());
    self->listener =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, error);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(self->path);
    if (self->listener == NULL || !g_socket_bind(self->listener, address, FALSE, error) ||
        !g_socket_listen(self->listener, error))
        return NULL;

    tl_command_setenv(ssh, TL_ASKPASS_SOCKET_VARIABLE, self->path);
    tl_command_setenv(ssh, "SSH_ASKPASS", helper);
    tl_command_setenv(ssh, "SSH_ASKPASS_REQUIRE", "force");
    /* Before OpenSSH 8.4, this is what makes it ask. Forwarding is off, so it is not used. */
    if (g_getenv("DISPLAY") == NULL)
        tl_command_setenv(ssh, "DISPLAY", "none");
    return g_steal_pointer(&self);
}

void tl_prompter_free(TlPrompter *self) {
    g_unlink(self->path);
    g_free(self->path);
    g_free(self->last_prompt);
    g_clear_object(&self->listener);
    g_clear_object(&self->asker);
    g_free(self);
}

int tl_prompter_get_fd(const TlPrompter *self) {
    return g_socket_get_fd(self->listener);
}

static char *read_question(GSocket *asker, GCancellable *cancellable) {
    char bytes[LONGEST_QUESTION];
    gsize length = 0;

    for (gssize count; length < sizeof bytes &&
                       (count = g_socket_receive(asker, bytes + length, sizeof bytes - length,
                                                 cancellable, NULL)) > 0;)
        length += (gsize)count;
    return g_utf8_make_valid(bytes, (gssize)length);
}

static TlPromptKind classify(const char *hint, const char *prompt) {
    if (g_str_equal(hint, "confirm"))
        return TL_PROMPT_CONSENT;
    /* A server's own prompts begin with "(user@host)", so it cannot pose as this question. */
    return *prompt != '(' && strstr(prompt, "(yes/no") != NULL ? TL_PROMPT_HOST_KEY
                                                               : TL_PROMPT_SECRET;
}

gboolean tl_prompter_answer(TlPrompter *self, const TlDialogue *dialogue, const char *host,
                            GCancellable *cancellable) {
    g_clear_object(&self->asker);
    self->asker = g_socket_accept(self->listener, cancellable, NULL);

    g_autofree char *hint = self->asker != NULL ? read_question(self->asker, cancellable) : NULL;
    char *prompt = hint != NULL ? strchr(hint, '\n') : NULL;
    if (prompt == NULL)
        return FALSE;
    *prompt++ = '\0';

    /* Such as the request to touch a security key. ssh ends the helper when that is done. */
    if (g_str_equal(hint, "none")) {
        tl_dialogue_tell(dialogue, "%s", prompt);
        return TRUE;
    }

    const TlPromptKind kind = classify(hint, prompt);
    /* ssh tells of a refusal only among its messages, and asks again. */
    g_autofree char *shown = kind == TL_PROMPT_SECRET && g_strcmp0(prompt, self->last_prompt) == 0
                                 ? g_strconcat(_("That was not accepted."), "\n", prompt, NULL)
                                 : g_strdup(prompt);
    g_free(self->last_prompt);
    self->last_prompt = g_strdup(prompt);

    g_autofree char *answer = dialogue->ask(kind, host, shown, cancellable, dialogue->user_data);
    if (answer == NULL)
        return FALSE;

    const char *text = kind == TL_PROMPT_SECRET ? answer : "yes";
    g_socket_send(self->asker, text, strlen(text), NULL, NULL);
    g_socket_send(self->asker, "\n", 1, NULL, NULL);
    explicit_bzero(answer, strlen(answer));
    g_clear_object(&self->asker);
    return TRUE;
}
