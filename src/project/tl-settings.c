#include "tl-settings.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

typedef struct {
    const char *id;
    const char *label;
} Choice;

static const Choice modes[] = {
    [TL_MODE_INSTRUMENTED] = {"instrumented", N_("Calls and Samples")},
    [TL_MODE_TIME_ALL] = {"time-all", N_("Time Every Call")},
    [TL_MODE_SAMPLED] = {"sampled", N_("Samples Only")},
    [TL_MODE_PLAIN] = {"plain", N_("Plain Build")},
};

static const Choice systems[] = {
    [TL_BUILD_SYSTEM_AUTOMATIC] = {"automatic", N_("Automatic")},
    [TL_BUILD_SYSTEM_MESON] = {"meson", N_("Meson")},
    [TL_BUILD_SYSTEM_CMAKE] = {"cmake", N_("CMake")},
    [TL_BUILD_SYSTEM_MAKE] = {"make", N_("Makefile")},
};

TlSettings *tl_settings_new(void) {
    char none[] = "";
    const TlSettings defaults = {
        TL_MODE_INSTRUMENTED, TL_BUILD_SYSTEM_AUTOMATIC, none, none, none, none, none, none};
    return tl_settings_copy(&defaults);
}

TlSettings *tl_settings_copy(const TlSettings *self) {
    TlSettings *copy = g_memdup2(self, sizeof *self);
    copy->build_arguments = g_strdup(self->build_arguments);
    copy->target = g_strdup(self->target);
    copy->program = g_strdup(self->program);
    copy->arguments = g_strdup(self->arguments);
    copy->environment = g_strdup(self->environment);
    copy->working_folder = g_strdup(self->working_folder);
    return copy;
}

void tl_settings_free(TlSettings *self) {
    g_free(self->build_arguments);
    g_free(self->target);
    g_free(self->program);
    g_free(self->arguments);
    g_free(self->environment);
    g_free(self->working_folder);
    g_free(self);
}

/* NULL for bad quoting. */
static GStrv split(const char *words) {
    g_autoptr(GError) error = NULL;
    GStrv list = NULL;

    if (g_shell_parse_argv(words, NULL, &list, &error))
        return list;
    return error->code == G_SHELL_ERROR_EMPTY_STRING ? g_new0(char *, 1) : NULL;
}

GStrv tl_settings_split(const char *words) {
    GStrv list = split(words);
    g_assert(list != NULL);
    return list;
}

TlCommand *tl_settings_new_command(const TlSettings *self, const char *program, char **arguments,
                                   const char *base) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, program);
    g_strv_builder_addv(words, (const char **)arguments);

    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autofree char *folder = g_canonicalize_filename(self->working_folder, base);
    g_auto(GStrv) variables = tl_settings_split(self->environment);
    TlCommand *command = tl_command_new((const char *const *)argv, folder);

    for (char **variable = variables; *variable != NULL; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        tl_command_setenv(command, parts[0], parts[1]);
    }
    return command;
}

static gboolean check_quotes(const char *words, const char *setting, GError **error) {
    g_auto(GStrv) list = split(words);
    if (list == NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("%s: a quote is not closed in “%s”. Close it, or put \\ before it."), setting,
                    words);
    return list != NULL;
}

gboolean tl_settings_check(const TlSettings *self, GError **error) {
    if (!check_quotes(self->build_arguments, _("Build arguments"), error) ||
        !check_quotes(self->arguments, _("Arguments"), error) ||
        !check_quotes(self->environment, _("Environment"), error))
        return FALSE;

    g_auto(GStrv) variables = tl_settings_split(self->environment);
    for (char **variable = variables; *variable != NULL; variable++) {
        if (**variable == '=' || strchr(*variable, '=') == NULL) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                        _("Environment: “%s” is not of the form NAME=VALUE. Put quotes around a "
                          "value with spaces."),
                        *variable);
            return FALSE;
        }
    }
    return TRUE;
}

/* -1 for an unknown id. */
static int find_choice(const Choice *choices, int count, const char *id, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);

    for (int i = 0; i < count; i++) {
        if (g_ascii_strcasecmp(choices[i].id, id) == 0)
            return i;
        g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", choices[i].id);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("“%s” is not known. Choose one of: %s."), id, known->str);
    return -1;
}

const char *tl_mode_get_id(TlMode mode) {
    return modes[mode].id;
}

const char *tl_mode_get_label(TlMode mode) {
    return _(modes[mode].label);
}

gboolean tl_mode_parse(const char *id, TlMode *mode, GError **error) {
    const int found = find_choice(modes, G_N_ELEMENTS(modes), id, error);
    if (found >= 0)
        *mode = found;
    return found >= 0;
}

const char *tl_build_system_get_id(TlBuildSystem system) {
    return systems[system].id;
}

const char *tl_build_system_get_label(TlBuildSystem system) {
    return _(systems[system].label);
}

gboolean tl_build_system_parse(const char *id, TlBuildSystem *system, GError **error) {
    const int found = find_choice(systems, G_N_ELEMENTS(systems), id, error);
    if (found >= 0)
        *system = found;
    return found >= 0;
}
