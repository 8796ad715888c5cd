#include "tl-ssh.h"

#include "tl-files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

gboolean tl_ssh_check_destination(const char *destination, GError **error) {
    /* ssh puts the user and the host into the shell commands of a ProxyCommand unquoted. */
    if (g_regex_match_simple("^(?:ssh://)?(?:\\w[\\w.+-]*@)*"
                             "(?:[\\w:][\\w.:+-]*|\\[[0-9a-fA-F:]+\\](?::\\d+)?)\\z",
                             destination, G_REGEX_RAW, 0))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("“%s” is not an ssh destination. Give HOST, USER@HOST or ssh://USER@HOST:PORT, "
                  "and put any options in ~/.ssh/config."),
                destination);
    return FALSE;
}

char *tl_ssh_make_private_folder(GError **error) {
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "tautline-ssh", NULL);
    GStatBuf status;

    if (g_mkdir_with_parents(folder, 0700) != 0 || g_lstat(folder, &status) != 0) {
        tl_files_fail_to_write(folder, errno, error);
        return NULL;
    }
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & 077) != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _("Others can enter “%s”, and could use your connections. Delete it."), folder);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

TlCommand *tl_ssh_new_command(const char *destination, const char *private_folder) {
    /* ssh's own %C is too long for a socket's path in many folders. */
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, destination, -1);
    g_autoptr(GString) path = g_string_new(NULL);

    g_string_printf(path, "%s/%.12s", private_folder, hash);
    g_string_replace(path, "%", "%%", 0);
    const char *const argv[] = {"ssh",
                                "-T",
                                "-x",
                                "-S",
                                path->str,
                                "-oControlMaster=auto",
                                "-oControlPersist=600",
                                "-oCompression=yes",
                                "-oConnectTimeout=30",
                                "-oServerAliveInterval=10",
                                "-oServerAliveCountMax=3",
                                "-oClearAllForwardings=yes",
                                "-oPermitLocalCommand=no",
                                "-oRemoteCommand=none",
                                "--",
                                destination,
                                "exec /bin/sh", /* means the same to every login shell */
                                NULL};
    return tl_command_new(argv, NULL);
}

static char *dup_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_strstrip(g_match_info_fetch(match, 1)) : NULL;
}

void tl_ssh_explain(const char *host, const char *destination, const char *messages,
                    GError **error) {
    g_autofree char *old_key = dup_match("^Offending \\S+ key in (.+)$", messages);
    g_autofree char *denial = dup_match("(Permission denied \\(.*\\)|Too many auth.*)", messages);
    g_autofree char *cause = dup_match("^ssh: (.+)$", messages);
    g_autofree char *last = dup_match("^(.*\\S)\\s*\\z", messages);

    if (strstr(messages, "IDENTIFICATION HAS CHANGED") != NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _("The host key of %s has changed, so nothing was sent to it. Either it was "
                      "reinstalled, or someone is posing as it. If its administrators confirm the "
                      "new key, delete the old one, which is at %s, and connect again."),
                    host, old_key != NULL ? old_key : "~/.ssh/known_hosts");
    else if (strstr(messages, "Host key verification failed") != NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _("The host key of %s is not known, and was not accepted. Run “ssh %s” in a "
                      "terminal to check it."),
                    host, destination);
    else if (denial != NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _("%s refused the login: %s. Check that “ssh %s” works in a terminal."), host,
                    denial, destination);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_HOST_UNREACHABLE,
                    _("Cannot reach %s (%s). Check the network, and that “ssh %s” works in a "
                      "terminal."),
                    host,
                    cause != NULL  ? cause
                    : last != NULL ? last
                                   : _("ssh gave no reason"),
                    destination);
}
