#include "tl-process.h"

#include "tl-process-tree.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/ioctl.h>

enum {
    PATIENCE_MS = 2000, /* between the request to end and the kill */
    READ_SIZE = 64 * 1024,
    SIGNAL_EXIT_BASE = 128,
};

typedef struct {
    const TlStreams *streams;
    GMainContext *context;
    GSubprocess *process;
    GPid group;          /* 0 when the process shares ours */
    TlProcessTree *tree; /* once it is cancelled, if it has a group */
    gboolean ended;
} Watch;

static void start_session(gpointer user_data) {
    const TlStreams *streams = user_data;

    setsid();
    if (streams->kind == TL_STREAMS_TERMINAL)
        ioctl(STDIN_FILENO, TIOCSCTTY, 1);
}

int tl_process_open_terminal(int master_fd, GError **error) {
    const int fd = ioctl(master_fd, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(errno),
                    _("Cannot open a terminal for the program: %s"), g_strerror(errno));
    return fd;
}

static gboolean attach_terminal(GSubprocessLauncher *launcher, int master_fd, GError **error) {
    const int fd = tl_process_open_terminal(master_fd, error);
    if (fd < 0)
        return FALSE;

    g_subprocess_launcher_take_stdin_fd(launcher, fd);
    g_subprocess_launcher_take_stdout_fd(launcher, fcntl(fd, F_DUPFD_CLOEXEC, 0));
    g_subprocess_launcher_take_stderr_fd(launcher, fcntl(fd, F_DUPFD_CLOEXEC, 0));
    return TRUE;
}

static GSubprocessFlags flags_for(const TlStreams *streams) {
    switch (streams->kind) {
    case TL_STREAMS_INHERIT:
        return G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_INHERIT_FDS;
    case TL_STREAMS_CALLBACK:
        return G_SUBPROCESS_FLAGS_STDOUT_PIPE |
               (streams->drop_errors ? G_SUBPROCESS_FLAGS_STDERR_SILENCE
                                     : G_SUBPROCESS_FLAGS_STDERR_MERGE);
    default:
        return G_SUBPROCESS_FLAGS_NONE;
    }
}

static GSubprocessLauncher *new_launcher(const TlCommand *command, GSubprocessFlags flags,
                                         GError **error) {
    /* GLib's own messages for a missing program or folder name no next step. */
    g_autofree char *program = tl_command_find_program(command, error);
    if (program == NULL)
        return NULL;

    GSubprocessLauncher *launcher =
        g_subprocess_launcher_new(flags | G_SUBPROCESS_FLAGS_SEARCH_PATH_FROM_ENVP);
    g_auto(GStrv) environment = g_get_environ();
    for (char **entry = command->environment; entry != NULL && *entry != NULL; entry++) {
        g_auto(GStrv) parts = g_strsplit(*entry, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    if (command->folder != NULL) {
        g_autofree char *folder = g_canonicalize_filename(command->folder, NULL);
        environment = g_environ_setenv(environment, "PWD", folder, TRUE);
        g_subprocess_launcher_set_cwd(launcher, folder);
    }
    g_subprocess_launcher_set_environ(launcher, environment);
    return launcher;
}

static GSubprocess *spawn(const TlCommand *command, const TlStreams *streams, GError **error) {
    g_autoptr(GSubprocessLauncher) launcher = new_launcher(command, flags_for(streams), error);
    if (launcher == NULL)
        return NULL;

    if (streams->kind == TL_STREAMS_TERMINAL &&
        !attach_terminal(launcher, streams->terminal_fd, error))
        return NULL;
    if (streams->kind != TL_STREAMS_INHERIT)
        g_subprocess_launcher_set_child_setup(launcher, start_session, (gpointer)streams, NULL);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)command->argv, error);
}

GSubprocess *tl_process_start(const TlCommand *command, int channel_fd, int errors_fd,
                              GError **error) {
    static const TlStreams without_terminal = {TL_STREAMS_CALLBACK};
    g_autoptr(GSubprocessLauncher) launcher = new_launcher(command, G_SUBPROCESS_FLAGS_NONE, error);
    if (launcher == NULL)
        return NULL;

    g_subprocess_launcher_take_stdin_fd(launcher, fcntl(channel_fd, F_DUPFD_CLOEXEC, 0));
    g_subprocess_launcher_take_stdout_fd(launcher, fcntl(channel_fd, F_DUPFD_CLOEXEC, 0));
    g_subprocess_launcher_take_stderr_fd(launcher, fcntl(errors_fd, F_DUPFD_CLOEXEC, 0));
    g_subprocess_launcher_set_child_setup(launcher, start_session, (gpointer)&without_terminal,
                                          NULL);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)command->argv, error);
}

static void send_signal(const Watch *watch, int number) {
    if (watch->group != 0)
        kill(-watch->group, number);
    else
        g_subprocess_send_signal(watch->process, number);
}

static void watch_source(Watch *watch, GSource *source, GSourceFunc callback) {
    g_source_set_callback(source, callback, watch, NULL);
    g_source_attach(source, watch->context);
    g_source_unref(source);
}

static gboolean on_patience_over(gpointer watch) {
    send_signal(watch, SIGKILL);
    return G_SOURCE_REMOVE;
}

static gboolean on_cancelled(GCancellable *cancellable, gpointer user_data) {
    Watch *watch = user_data;

    if (watch->group != 0)
        watch->tree = tl_process_tree_new(watch->group);
    send_signal(watch, SIGTERM);
    watch_source(watch, g_timeout_source_new(PATIENCE_MS), on_patience_over);
    return G_SOURCE_REMOVE;
}

static gboolean on_terminate(gpointer watch) {
    send_signal(watch, SIGTERM);
    return G_SOURCE_CONTINUE;
}

static gboolean on_hang_up(gpointer watch) {
    send_signal(watch, SIGHUP);
    return G_SOURCE_CONTINUE;
}

/* Ctrl+C comes from the terminal, which has told the process too; `kill -INT` has not. */
static gboolean on_interrupt(gpointer watch) {
    const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (terminal < 0 || tcgetpgrp(terminal) != getpgrp())
        send_signal(watch, SIGINT);
    if (terminal >= 0)
        close(terminal);
    return G_SOURCE_CONTINUE;
}

/* The number of bytes passed on: 0 at the end of the output, negative when none are ready. */
static gssize pass_output(const Watch *watch) {
    GInputStream *pipe = g_subprocess_get_stdout_pipe(watch->process);
    char bytes[READ_SIZE];
    const gssize length = g_pollable_input_stream_read_nonblocking(G_POLLABLE_INPUT_STREAM(pipe),
                                                                   bytes, sizeof bytes, NULL, NULL);
    if (length > 0)
        watch->streams->output(bytes, length, watch->streams->user_data);
    return length;
}

static gboolean on_output(GObject *pipe, gpointer watch) {
    return pass_output(watch) != 0;
}

static void on_ended(GObject *process, GAsyncResult *result, gpointer user_data) {
    Watch *watch = user_data;
    watch->ended = g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
}

static void follow(Watch *watch, GCancellable *cancellable) {
    GInputStream *pipe = g_subprocess_get_stdout_pipe(watch->process);

    if (watch->streams->kind == TL_STREAMS_INHERIT) {
        watch_source(watch, g_unix_signal_source_new(SIGINT), on_interrupt);
        watch_source(watch, g_unix_signal_source_new(SIGTERM), on_terminate);
        watch_source(watch, g_unix_signal_source_new(SIGHUP), on_hang_up);
    } else {
        const char *pid = g_subprocess_get_identifier(watch->process);
        watch->group = pid != NULL ? (GPid)g_ascii_strtoll(pid, NULL, 10) : 0;
    }
    if (pipe != NULL)
        watch_source(watch,
                     g_pollable_input_stream_create_source(G_POLLABLE_INPUT_STREAM(pipe), NULL),
                     G_SOURCE_FUNC(on_output));
    watch_source(watch, g_cancellable_source_new(cancellable), G_SOURCE_FUNC(on_cancelled));

    g_subprocess_wait_async(watch->process, NULL, on_ended, watch);
    while (!watch->ended)
        g_main_context_iteration(watch->context, TRUE);

    if (g_cancellable_is_cancelled(cancellable))
        send_signal(watch, SIGKILL);
    if (watch->tree != NULL)
        tl_process_tree_kill(watch->tree);
    g_clear_pointer(&watch->tree, tl_process_tree_free);
    /* A descendant may keep the pipe open, so take what is there and do not wait for its end. */
    while (pipe != NULL && pass_output(watch) == READ_SIZE)
        ;
}

gboolean tl_process_run(const TlCommand *command, const TlStreams *streams,
                        GCancellable *cancellable, TlExit *exit, GError **error) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    g_autoptr(GSubprocess) process = spawn(command, streams, error);
    if (process == NULL)
        return FALSE;

    g_autoptr(GMainContext) context = g_main_context_new();
    Watch watch = {.streams = streams, .context = context, .process = process};
    g_main_context_push_thread_default(context);
    follow(&watch, cancellable);
    g_main_context_pop_thread_default(context);

    exit->signal = g_subprocess_get_if_signaled(process) ? g_subprocess_get_term_sig(process) : 0;
    exit->code =
        exit->signal != 0 ? SIGNAL_EXIT_BASE + exit->signal : g_subprocess_get_exit_status(process);
    return TRUE;
}

static void append_output(const char *bytes, gsize length, gpointer text) {
    g_string_append_len(text, bytes, (gssize)length);
}

char *tl_process_capture(const TlCommand *command, GCancellable *cancellable, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    const TlStreams streams = {TL_STREAMS_CALLBACK, append_output, text, .drop_errors = TRUE};
    TlExit exit;

    if (!tl_process_run(command, &streams, cancellable, &exit, error) ||
        g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (exit.code != 0) {
        g_autofree char *how = tl_exit_describe(exit);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("“%s” ended with %s."),
                    command->argv[0], how);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *tl_exit_describe(TlExit exit) {
    if (exit.signal != 0)
        return g_strdup_printf(_("signal %d (%s)"), exit.signal, g_strsignal(exit.signal));
    return g_strdup_printf(_("exit status %d"), exit.code);
}
