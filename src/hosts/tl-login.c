#include "tl-login.h"

#include "tl-install.h"
#include "tl-ssh.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <sys/socket.h>

/* What comes before it on the connection is the text of login scripts. */
#define MARK "tautline-start "

enum {
    KEPT_MESSAGE_BYTES = 8192,
    QUOTED_LINES = 4,
};

typedef struct {
    TlSession *session;
    const TlAddress *address;
    const TlDialogue *dialogue;
    TlPrompter *prompter; /* NULL if ssh is left to itself */
    char *kit;
    gsize kit_size;
    int messages_fd; /* a file, since a shared connection outlives us and must never block */
    gboolean has_shell;
    gboolean is_ready;
} Login;

static void clear_login(Login *login) {
    g_clear_pointer(&login->prompter, tl_prompter_free);
    g_free(login->kit);
    close(login->messages_fd);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Login, clear_login)

static char *load_own_file(TlInstallFile file, gsize *size, GError **error) {
    g_autofree char *path = tl_install_dup_path(file);
    char *text = NULL;

    if (!g_file_get_contents(path, &text, size, NULL))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("Tautline’s file “%s” is missing. Install Tautline again."), path);
    return text;
}

static TlCommand *new_command(Login *login, GError **error) {
    const char *destination = login->address->destination;
    if (*destination == '\0')
        return tl_command_new((const char *[]){"/bin/sh", NULL}, g_get_home_dir());

    g_autofree char *folder =
        tl_ssh_check_destination(destination, error) ? tl_ssh_make_private_folder(error) : NULL;
    if (folder == NULL)
        return NULL;

    g_autoptr(TlCommand) command = tl_ssh_new_command(destination, folder);
    if (login->dialogue->ask != NULL &&
        (login->prompter = tl_prompter_new(folder, command, error)) == NULL)
        return NULL;
    return g_steal_pointer(&command);
}

static gboolean start_shell(Login *login, GError **error) {
    g_autoptr(TlCommand) command = new_command(login, error);
    int ends[2];

    if (command == NULL)
        return FALSE;
    if (login->messages_fd < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Cannot connect to %s: %s."),
                    login->address->name, g_strerror(errno));
        return FALSE;
    }
    login->session->conduit = tl_conduit_new(ends[0], login->address->name);
    login->session->process = tl_process_start(command, ends[1], login->messages_fd, error);
    close(ends[1]);
    return login->session->process != NULL;
}

/* It is one line, so the shell has read all of it before anything else reads the connection. */
static gboolean send_script(Login *login, GError **error) {
    const TlAddress *address = login->address;
    g_autofree char *script = load_own_file(TL_INSTALL_HOST_SCRIPT, NULL, error);
    login->kit =
        script != NULL ? load_own_file(TL_INSTALL_HOST_KIT, &login->kit_size, error) : NULL;
    if (login->kit == NULL)
        return FALSE;

    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, login->kit, -1);
    g_autofree char *name = g_strndup(checksum, 12);
    const TlNumeral size = tl_numeral((gint64)login->kit_size);
    g_autofree char *words =
        tl_command_join((const char *[]){script, "tautline", address->folder, address->scratch,
                                         address->setup, name, size.text, NULL});
    g_autofree char *line =
        g_strconcat("printf '\\n" MARK "shell\\n'; exec 8<&0 9>&1 </dev/null >&2; "
                    "exec \"$(command -v bash || echo /bin/sh)\" -c ",
                    words, "\n", NULL);

    tl_conduit_put_raw(login->session->conduit, line, strlen(line));
    return TRUE;
}

static char *dup_messages(const Login *login) {
    char bytes[KEPT_MESSAGE_BYTES];
    const off_t size = lseek(login->messages_fd, 0, SEEK_END);
    const gssize length =
        pread(login->messages_fd, bytes, sizeof bytes, MAX(size - (off_t)sizeof bytes, 0));

    return g_strstrip(g_utf8_make_valid(bytes, MAX(length, 0)));
}

static gboolean fail_quoting(const Login *login, const char *message, GError **error) {
    g_autofree char *messages = dup_messages(login);
    const char *start = strchr(messages, '\0');

    for (int lines = 0; start > messages && (start[-1] != '\n' || ++lines < QUOTED_LINES);)
        start--;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s%s%s", message, *start != '\0' ? "\n" : "",
                start);
    return FALSE;
}

static gboolean check_failure(const Login *login, const char *word, const char *detail,
                              GError **error) {
    static const struct {
        const char *word;
        const char *message;
        gboolean quotes;
    } failures[] = {
        {"setup-failed", N_("A set-up line failed on %s. Correct it in the host’s settings.%s"),
         TRUE},
        {"no-path",
         N_("After the set-up lines, %s no longer finds its basic commands. Keep the old "
            "path in them, as in “export PATH=/opt/bin:$PATH”.%s")},
        {"no-variable", N_("On %s, %s is not set. Name another folder in the host’s settings.")},
        {"not-ours", N_("On %s, “%s” exists and was not made by Tautline, so it is left alone. "
                        "Name another folder in the host’s settings.")},
        {"cannot-write", N_("On %s, “%s” cannot be written. Name another folder in the host’s "
                            "settings.")},
        {"machine", N_("%s is a %s machine, and the recorder runs only on x86-64 and AArch64.")},
        {"no-compiler", N_("%s has no C compiler on its PATH. Install one there, or load it in the "
                           "host’s set-up lines.%s")},
        {"kit-failed",
         N_("The recorder could not be built on %s with “%s”. It needs gcc 8 or clang, and glibc "
            "2.28 or later."),
         TRUE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(failures); i++) {
        if (!g_str_equal(word, failures[i].word))
            continue;
        g_autofree char *text =
            g_strdup_printf(_(failures[i].message), login->address->name, detail);
        if (failures[i].quotes)
            return fail_quoting(login, text, error);
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, text);
        return FALSE;
    }
    return TRUE;
}

static gboolean take_folder(const Login *login, char **folder, const char *path, GError **error) {
    g_free(*folder);
    *folder = g_strdup(path);
    if (strchr(path, ':') == NULL)
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("On %s, “%s” has a colon, which cannot be in a search path. Name another folder "
                  "in the host’s settings."),
                login->address->name, path);
    return FALSE;
}

static gboolean hear(Login *login, const char *text, GError **error) {
    TlSession *session = login->session;
    g_autofree char *word = g_strndup(text, strcspn(text, " "));
    const char *detail = text[strlen(word)] != '\0' ? text + strlen(word) + 1 : "";

    login->has_shell = TRUE;
    if (g_str_equal(word, "root"))
        return take_folder(login, &session->root, detail, error);
    if (g_str_equal(word, "scratch"))
        return take_folder(login, &session->scratch, detail, error);
    if (g_str_equal(word, "kit"))
        return take_folder(login, &session->kit, detail, error);
    if (g_str_equal(word, "send-kit")) {
        tl_dialogue_tell(login->dialogue, _("Building the recorder on %s…"), session->name);
        tl_conduit_put_raw(session->conduit, login->kit, login->kit_size);
    }
    login->is_ready = g_str_equal(word, "ready") && session->root != NULL &&
                      session->scratch != NULL && session->kit != NULL;
    return check_failure(login, word, detail, error);
}

static gboolean explain_ending(const Login *login, GError **error) {
    const TlAddress *address = login->address;
    GSubprocess *process = login->session->process;

    g_subprocess_wait(process, NULL, NULL);
    g_autofree char *messages = dup_messages(login);
    /* ssh keeps this status for its own failures. */
    if (*address->destination != '\0' &&
        (!g_subprocess_get_if_exited(process) || g_subprocess_get_exit_status(process) == 255)) {
        tl_ssh_explain(address->name, address->destination, messages, error);
        return FALSE;
    }

    g_autofree char *text = g_strdup_printf(
        login->has_shell ? _("The shell on %s ended early. Check the host’s set-up lines, and that "
                             "programs may run from its folder.")
                         : _("The login to %s ended before it ran a command. Check your login "
                             "scripts there."),
        address->name);
    return fail_quoting(login, text, error);
}

/* Until the login has succeeded no connection is shared, so a jump host's ssh is ended too. */
static gboolean give_up(const Login *login, GCancellable *cancellable, GError **error) {
    const char *pid = g_subprocess_get_identifier(login->session->process);

    if (!login->has_shell && pid != NULL)
        kill(-(GPid)g_ascii_strtoll(pid, NULL, 10), SIGTERM);
    if (!g_cancellable_set_error_if_cancelled(cancellable, error))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _("The login to %s was cancelled."), login->address->name);
    return FALSE;
}

static gboolean converse(Login *login, GCancellable *cancellable, GError **error) {
    TlConduit *conduit = login->session->conduit;

    while (!login->is_ready) {
        g_autoptr(GError) cause = NULL;
        g_autofree char *line = tl_conduit_take_line(conduit, &cause);
        if (cause != NULL)
            return explain_ending(login, error);
        if (line != NULL) {
            if (g_str_has_prefix(line, MARK) && !hear(login, line + strlen(MARK), error))
                return FALSE;
            continue;
        }

        const TlWoken woken = tl_conduit_wait(
            conduit, login->prompter != NULL ? tl_prompter_get_fd(login->prompter) : -1,
            cancellable);
        if (woken == TL_WOKEN_BY_CANCELLING ||
            (woken == TL_WOKEN_BY_OTHER && !tl_prompter_answer(login->prompter, login->dialogue,
                                                               login->address->name, cancellable)))
            return give_up(login, cancellable, error);
    }
    return TRUE;
}

gboolean tl_login(TlSession *session, const TlAddress *address, const TlDialogue *dialogue,
                  GCancellable *cancellable, GError **error) {
    g_auto(Login) login = {session, address, dialogue,
                           .messages_fd = memfd_create("ssh", MFD_CLOEXEC)};

    return start_shell(&login, error) && send_script(&login, error) &&
           converse(&login, cancellable, error);
}
