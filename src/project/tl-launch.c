#include "tl-launch.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static const TlChoice launchers[] = {
    [TL_LAUNCHER_NONE] = {"none", N_("None")},
    [TL_LAUNCHER_MPIRUN] = {"mpirun", N_("mpirun")},
    [TL_LAUNCHER_SRUN] = {"srun", N_("srun")},
    {NULL},
};

const TlKey tl_launch_keys[] = {
    {"program", N_("Program"), TL_KEY_TEXT, offsetof(TlLaunch, program)},
    {"arguments", N_("Arguments"), TL_KEY_WORDS, offsetof(TlLaunch, arguments)},
    {"environment", N_("Environment"), TL_KEY_VARIABLES, offsetof(TlLaunch, environment)},
    {"folder", N_("Working folder"), TL_KEY_TEXT, offsetof(TlLaunch, working_folder)},
    {"processes", N_("Processes"), TL_KEY_COUNT, offsetof(TlLaunch, processes)},
    {"threads", N_("Threads"), TL_KEY_COUNT, offsetof(TlLaunch, threads)},
    {"launcher", N_("Launcher"), TL_KEY_CHOICE, offsetof(TlLaunch, launcher), launchers},
    {"launcher-arguments", N_("Launcher arguments"), TL_KEY_WORDS,
     offsetof(TlLaunch, launcher_arguments)},
    {NULL},
};

TlLaunch *tl_launch_new(const char *name) {
    return tl_launch_copy(&(TlLaunch){.name = (char *)name});
}

TlLaunch *tl_launch_copy(const TlLaunch *self) {
    TlLaunch *copy = g_memdup2(self, sizeof *self);
    copy->name = g_strdup(self->name);
    tl_keys_own(tl_launch_keys, copy);
    return copy;
}

void tl_launch_free(TlLaunch *self) {
    g_free(self->name);
    tl_keys_clear(tl_launch_keys, self);
    g_free(self);
}

gboolean tl_launch_check(const TlLaunch *self, GError **error) {
    if (self->launcher == TL_LAUNCHER_NONE && self->processes > 1) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("Starting %u processes needs a launcher. Choose mpirun or srun."),
                    self->processes);
        return FALSE;
    }
    return tl_keys_check(tl_launch_keys, self, error);
}

static void add_count(GStrvBuilder *words, const char *option, guint count) {
    g_autofree char *text = g_strdup_printf("%u", count);
    if (count > 0)
        g_strv_builder_add_many(words, option, text, NULL);
}

static void add_launcher(const TlLaunch *self, GStrvBuilder *words) {
    g_auto(GStrv) own = tl_settings_split(self->launcher_arguments);

    g_strv_builder_add(words, launchers[self->launcher].id);
    add_count(words, "-n", self->processes);
    if (self->launcher == TL_LAUNCHER_SRUN)
        add_count(words, "-c", self->threads);
    g_strv_builder_addv(words, (const char **)own);
}

static void set_threads(const TlLaunch *self, TlCommand *command) {
    g_autofree char *count = g_strdup_printf("%u", self->threads);

    tl_command_setenv(command, "OMP_NUM_THREADS", count);
    /* Open MPI (4, and then 5) would put all threads of a process on one core. */
    if (self->launcher == TL_LAUNCHER_MPIRUN && self->threads > 1 &&
        strstr(self->launcher_arguments, "-bind-to") == NULL &&
        strstr(self->launcher_arguments, "-map-by") == NULL) {
        tl_command_setenv(command, "OMPI_MCA_hwloc_base_binding_policy", "none");
        tl_command_setenv(command, "PRTE_MCA_hwloc_default_binding_policy", "none");
    }
}

TlCommand *tl_launch_new_command(const TlLaunch *self, const char *program, char **arguments,
                                 const char *base) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (self->launcher != TL_LAUNCHER_NONE)
        add_launcher(self, words);
    g_strv_builder_add(words, program);
    g_strv_builder_addv(words, (const char **)arguments);

    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autofree char *folder = g_canonicalize_filename(self->working_folder, base);
    TlCommand *command = tl_command_new((const char *const *)argv, folder);

    if (self->threads > 0)
        set_threads(self, command);
    tl_settings_set_variables(self->environment, command);
    return command;
}

const char *tl_launch_get_label(const TlLaunch *self) {
    return *self->name != '\0' ? self->name : _("Default");
}
