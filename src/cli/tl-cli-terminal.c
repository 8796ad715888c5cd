#include "tl-cli-terminal.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <stdio.h>
#include <termios.h>

#define TERMINAL "/dev/tty"

static gboolean on_interrupt(gpointer user_data) {
    const TlInterrupts *self = user_data;
    g_cancellable_cancel(self->cancellable);
    return G_SOURCE_CONTINUE;
}

static gboolean on_hang_up(gpointer user_data) {
    const TlInterrupts *self = user_data;
    g_cancellable_cancel(self->hung_up);
    return on_interrupt(user_data);
}

static gpointer dispatch(gpointer user_data) {
    TlInterrupts *self = user_data;
    while (!g_atomic_int_get(&self->is_over))
        g_main_context_iteration(self->context, TRUE);
    return NULL;
}

void tl_interrupts_watch(TlInterrupts *self) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};

    *self = (TlInterrupts){g_cancellable_new(), g_cancellable_new(), g_main_context_new()};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        /* As under nohup. */
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            continue;

        g_autoptr(GSource) source = g_unix_signal_source_new(numbers[i]);
        g_source_set_callback(source, numbers[i] == SIGHUP ? on_hang_up : on_interrupt, self, NULL);
        g_source_attach(source, self->context);
    }
    self->thread = g_thread_new("interrupts", dispatch, self);
}

void tl_interrupts_stop(TlInterrupts *self) {
    if (self->thread == NULL)
        return;
    g_atomic_int_set(&self->is_over, TRUE);
    g_main_context_wakeup(self->context);
    g_thread_join(g_steal_pointer(&self->thread));
    g_main_context_unref(self->context);
}

void tl_interrupts_clear(TlInterrupts *self) {
    tl_interrupts_stop(self);
    g_clear_object(&self->cancellable);
    g_clear_object(&self->hung_up);
}

static char *read_line(int fd, GCancellable *cancellable) {
    struct pollfd fds[] = {{fd, POLLIN}, {g_cancellable_get_fd(cancellable), POLLIN}};
    char bytes[BUFSIZ];

    while (poll(fds, G_N_ELEMENTS(fds), -1) < 0)
        ;
    if (fds[1].fd >= 0)
        g_cancellable_release_fd(cancellable);

    const gssize length = fds[1].revents == 0 ? read(fd, bytes, sizeof bytes) : 0;
    char *line = length > 0 ? g_strndup(bytes, length - (bytes[length - 1] == '\n')) : NULL;
    explicit_bzero(bytes, sizeof bytes);
    return line;
}

static char *ask(TlPromptKind kind, const char *host, const char *prompt, GCancellable *cancellable,
                 gpointer user_data) {
    const int fd = open(TERMINAL, O_RDWR | O_CLOEXEC);
    struct termios before;
    if (fd < 0 || tcgetattr(fd, &before) != 0)
        return NULL;

    struct termios modes = before;
    if (kind == TL_PROMPT_SECRET)
        modes.c_lflag = (modes.c_lflag & ~ECHO) | ECHONL;
    tcsetattr(fd, TCSAFLUSH, &modes);
    dprintf(fd, kind == TL_PROMPT_CONSENT ? "%s (yes/no) " : "%s", prompt);
    g_autofree char *answer = read_line(fd, cancellable);
    tcsetattr(fd, TCSANOW, &before);
    close(fd);

    /* As with ssh, a key can also be accepted by giving its fingerprint. */
    if (answer == NULL || kind == TL_PROMPT_SECRET || g_ascii_strcasecmp(answer, "yes") == 0)
        return g_steal_pointer(&answer);
    g_autofree char *stated = g_strdup_printf(" is %s.", answer);
    return g_str_has_prefix(answer, "SHA256:") && strstr(prompt, stated) != NULL
               ? g_steal_pointer(&answer)
               : NULL;
}

static void tell(const char *text, gpointer user_data) {
    fprintf(stderr, "%s\n", text);
}

TlDialogue tl_cli_get_dialogue(gpointer user_data) {
    const int fd = open(TERMINAL, O_RDWR | O_CLOEXEC);

    if (fd >= 0)
        close(fd);
    return (TlDialogue){fd >= 0 ? ask : NULL, tell, user_data};
}
