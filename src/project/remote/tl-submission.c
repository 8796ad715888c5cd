#include "tl-submission.h"

#include "tl-files.h"
#include "tl-pending.h"
#include "tl-raw-run.h"
#include "tl-recording.h"
#include "tl-settings.h"

#include <glib/gi18n.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean uses_own_script(const TlSubmission *self) {
    return self->host->scheduler == TL_SCHEDULER_SLURM && *self->host->batch.own_script != '\0';
}

/* Only the build's paths are changed: all else is as the user typed it. */
static char *dup_in_job(const TlSubmission *self, const char *word) {
    const char *rest = tl_files_relative(self->twin_folder, word);
    return rest != NULL ? g_build_filename(self->job_folder, TL_PENDING_TREE, rest, NULL)
                        : g_strdup(word);
}

static char *dup_program(const TlSubmission *self) {
    const TlRunRequest *request = self->request;
    const char *in_project = tl_files_relative(self->twin_folder, request->program) == NULL
                                 ? tl_files_relative(self->project_folder, request->program)
                                 : NULL;
    g_autofree char *copy =
        in_project != NULL ? g_build_filename(request->project_copy, in_project, NULL) : NULL;

    return dup_in_job(self, copy != NULL ? copy : request->program);
}

static guint count_tasks(const TlSubmission *self) {
    const TlBatchOptions *batch = &self->host->batch;
    return batch->tasks > 0 ? batch->tasks : self->request->launch->processes;
}

static TlLaunch *new_launch(const TlSubmission *self) {
    const TlBatchOptions *batch = &self->host->batch;
    TlLaunch *launch = tl_launch_copy(self->request->launch);

    if (uses_own_script(self)) {
        launch->launcher = TL_LAUNCHER_NONE;
    } else if (self->host->scheduler == TL_SCHEDULER_SLURM) {
        if (launch->launcher == TL_LAUNCHER_NONE && self->request->is_built)
            launch->launcher = TL_LAUNCHER_SRUN;
        launch->processes = count_tasks(self);
        tl_settings_add_words(&launch->launcher_arguments, batch->launcher_arguments);
    }
    return launch;
}

TlCommand *tl_submission_new_command(const TlSubmission *self) {
    const TlRunRequest *request = self->request;
    g_autoptr(TlLaunch) launch = new_launch(self);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *project = dup_in_job(self, request->project_copy);
    g_autofree char *program = dup_program(self);
    g_autofree char *script = g_build_filename(self->job_folder, TL_SUBMISSION_OWN_SCRIPT, NULL);
    g_autofree char *raw_folder = g_build_filename(self->job_folder, TL_RAW_FOLDER, NULL);
    g_autofree char *runtime = g_build_filename(self->kit, "libtautline-rt.so", NULL);

    for (char **word = request->arguments; *word != NULL; word++) {
        g_autofree char *there = dup_in_job(self, *word);
        g_strv_builder_add(words, there);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    TlCommand *command =
        tl_launch_new_command(launch, uses_own_script(self) ? script : program, arguments, project);

    if (request->program_for_script != NULL) {
        g_autofree char *built = dup_in_job(self, request->program_for_script);
        tl_command_setenv(command, TL_LAUNCH_PROGRAM_VARIABLE, built);
    } else if (uses_own_script(self)) {
        tl_command_setenv(command, TL_LAUNCH_PROGRAM_VARIABLE, program);
    }
    for (guint i = request->library_folders->len; i > 0; i--) {
        g_autofree char *folder = dup_in_job(self, request->library_folders->pdata[i - 1]);
        tl_command_extend_list(command, self->environment, "LD_LIBRARY_PATH", folder, TRUE);
    }
    tl_recording_prepare(command, self->environment, runtime, raw_folder, request->time_all);
    return command;
}

char *tl_submission_dup_own_script(const TlSubmission *self, GError **error) {
    g_autofree char *path =
        g_canonicalize_filename(self->host->batch.own_script, self->project_folder);
    g_autofree char *bytes = NULL;

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, NULL, NULL)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("The batch script “%s” cannot be read. Give its path on this computer, from "
                      "the project’s folder."),
                    self->host->batch.own_script);
        return NULL;
    }

    GString *text = g_string_new(
        bytes + (g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, FALSE);
}

char *tl_submission_dup_script(const TlSubmission *self, GError **error) {
    g_autofree char *own_text = NULL;

    if (!tl_host_settings_check(self->host, error) ||
        (uses_own_script(self) && (own_text = tl_submission_dup_own_script(self, error)) == NULL))
        return NULL;

    g_autoptr(TlCommand) command = tl_submission_new_command(self);
    g_autofree char *project = dup_in_job(self, self->request->project_copy);
    TlBatchOptions options = self->host->batch;
    options.tasks = count_tasks(self);
    const TlBatchJob job = {self->project_name,
                            &options,
                            self->request->launch->threads,
                            own_text,
                            self->host->setup,
                            self->job_folder,
                            project,
                            command};
    return tl_batch_script_compose(&job, error);
}
