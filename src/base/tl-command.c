#include "tl-command.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

TlCommand *tl_command_new(const char *const *argv, const char *folder) {
    TlCommand *self = g_new0(TlCommand, 1);
    self->argv = g_strdupv((char **)argv);
    self->folder = g_strdup(folder);
    return self;
}

TlCommand *tl_command_copy(const TlCommand *self) {
    TlCommand *copy = tl_command_new((const char *const *)self->argv, self->folder);
    copy->environment = g_strdupv(self->environment);
    return copy;
}

void tl_command_free(TlCommand *self) {
    g_strfreev(self->argv);
    g_strfreev(self->environment);
    g_free(self->folder);
    g_free(self);
}

void tl_command_setenv(TlCommand *self, const char *name, const char *value) {
    self->environment = g_environ_setenv(self->environment, name, value, TRUE);
}

const char *tl_command_getenv(const TlCommand *self, const char *name) {
    const char *own = g_environ_getenv(self->environment, name);
    return own != NULL ? own : g_getenv(name);
}

void tl_command_extend_list(TlCommand *self, char **inherited, const char *name, const char *item,
                            gboolean as_first) {
    const char *rest = g_environ_getenv(self->environment, name);

    if (rest == NULL)
        rest = inherited != NULL ? g_environ_getenv(inherited, name) : g_getenv(name);
    g_autofree char *list = rest == NULL || *rest == '\0' ? g_strdup(item)
                                                          : g_strjoin(":", as_first ? item : rest,
                                                                      as_first ? rest : item, NULL);
    tl_command_setenv(self, name, list);
}

static char *dup_path_from_folder(const TlCommand *self, const char *path) {
    g_autofree char *folder = g_canonicalize_filename(self->folder ? self->folder : ".", NULL);
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

static gboolean is_program(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

static char *search_path(const TlCommand *self, GError **error) {
    const char *search = tl_command_getenv(self, "PATH");
    g_auto(GStrv) folders = g_strsplit(search ? search : "/usr/bin:/bin", ":", -1);

    for (char **folder = folders; *folder != NULL; folder++) {
        g_autofree char *relative = g_build_filename(*folder, self->argv[0], NULL);
        g_autofree char *path = dup_path_from_folder(self, relative);
        if (is_program(path))
            return g_steal_pointer(&path);
    }

    g_autofree char *here = dup_path_from_folder(self, self->argv[0]);
    g_set_error(
        error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        is_program(here)
            ? _("“%s” is not on the PATH. Put ./ before its name to run it from this folder.")
            : _("“%s” was not found. Install it, or add its folder to the PATH."),
        self->argv[0]);
    return NULL;
}

char *tl_command_find_program(const TlCommand *self, GError **error) {
    if (self->folder != NULL && !g_file_test(self->folder, G_FILE_TEST_IS_DIR)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                    _("The working folder “%s” does not exist. Create it or choose another."),
                    self->folder);
        return NULL;
    }
    if (strchr(self->argv[0], '/') == NULL)
        return search_path(self, error);

    g_autofree char *path = dup_path_from_folder(self, self->argv[0]);
    if (is_program(path))
        return g_steal_pointer(&path);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _("“%s” is not executable. Choose a program, or give it execute permission."),
                    self->argv[0]);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("The program “%s” does not exist. Build it first, or check its path."),
                    self->argv[0]);
    return NULL;
}

char *tl_command_join(const char *const *argv) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=./,:@%";
    GString *line = g_string_new(NULL);

    for (const char *const *word = argv; *word != NULL; word++) {
        const gboolean is_plain = **word != '\0' && (*word)[strspn(*word, plain)] == '\0';
        g_autofree char *quoted = is_plain ? g_strdup(*word) : g_shell_quote(*word);
        g_string_append_printf(line, "%s%s", word == argv ? "" : " ", quoted);
    }
    return g_string_free(line, FALSE);
}
