#include "tl-lone-program.h"

#include "tl-files.h"
#include "tl-project-file.h"
#include "tl-recording.h"

#include <glib/gi18n.h>

#define SETTINGS_FILE "tautline-program.ini"

static TlCommand *new_command(const TlSettings *settings, GError **error) {
    const TlLaunch *launch = tl_settings_get_launch(settings);

    if (*launch->program == '\0') {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("There is no program to run. Give its path, or its name on the PATH."));
        return NULL;
    }
    if (!tl_settings_check(settings, error))
        return NULL;

    g_auto(GStrv) arguments = tl_settings_split(launch->arguments);
    return tl_launch_new_command(launch, launch->program, arguments, NULL);
}

char *tl_lone_program_store(const TlSettings *settings, GError **error) {
    g_autoptr(TlCommand) command = new_command(settings, error);
    if (command == NULL)
        return NULL;

    g_autoptr(TlSettings) stored = tl_settings_copy(settings);
    TlLaunch *launch = tl_settings_get_launch(stored);
    /* The command starts with the launcher, if there is one. */
    g_free(command->argv[0]);
    command->argv[0] = g_strdup(launch->program);
    g_autofree char *program = tl_command_find_program(command, error);
    if (program == NULL)
        return NULL;

    /* Later runs must not depend on where Tautline was started. */
    g_free(launch->program);
    g_free(launch->working_folder);
    launch->program = g_strdup(program);
    launch->working_folder = g_strdup(command->folder);

    g_autofree char *name = g_path_get_basename(program);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, program, -1);
    g_autofree char *leaf = g_strdup_printf("%.64s-%.12s", name, hash);
    g_autofree char *folder =
        g_build_filename(g_get_user_data_dir(), "tautline", "programs", leaf, NULL);
    g_autofree char *file = g_build_filename(folder, SETTINGS_FILE, NULL);
    if (!tl_files_make_folder(folder, error) || !tl_project_file_update(file, file, stored, error))
        return NULL;
    return g_steal_pointer(&folder);
}

gboolean tl_lone_program_recognises(const char *folder) {
    return tl_files_has(folder, SETTINGS_FILE);
}

TlSettings *tl_lone_program_dup_settings(const char *folder, GError **error) {
    g_autofree char *file = g_build_filename(folder, SETTINGS_FILE, NULL);
    return tl_project_file_read(file, error);
}

gboolean tl_lone_program_run(const char *folder, TlHistory *history, const TlPlanObserver *observer,
                             GCancellable *cancellable, TlJobResult *result, GError **error) {
    g_autoptr(TlSettings) settings = tl_lone_program_dup_settings(folder, error);
    g_autoptr(TlCommand) command = settings != NULL ? new_command(settings, error) : NULL;
    g_autofree char *run_folder = tl_history_dup_next_folder(history);
    g_autofree char *parent = g_path_get_dirname(run_folder);
    if (command == NULL || !tl_files_make_folder(parent, error))
        return FALSE;

    const TlRecordOptions options = {.time_all = settings->mode == TL_MODE_TIME_ALL};
    result->run = tl_recording_run(tl_host_get_local(), command, run_folder, &options, observer,
                                   cancellable, &result->exit, error);
    return result->run != NULL && tl_history_add(history, run_folder, result->run, error);
}
