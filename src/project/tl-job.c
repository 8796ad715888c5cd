#include "tl-job.h"

#include "tl-build.h"
#include "tl-file-kind.h"
#include "tl-files.h"
#include "tl-generator.h"
#include "tl-recording.h"

#include <glib/gi18n.h>

typedef struct {
    TlProject *project;
    const TlPlanObserver *observer;
    GCancellable *cancellable;
    TlSettings *settings;
    TlRemoteHost *remote; /* NULL on this computer */
    TlBuild *build;
    int lock_fd; /* held until a run's names are resolved, so that its program cannot change */
} Job;

static void release_lock(gpointer user_data) {
    Job *job = user_data;

    if (job->lock_fd >= 0)
        close(job->lock_fd);
    job->lock_fd = -1;
}

static void clear_job(Job *job) {
    g_clear_pointer(&job->build, tl_build_free);
    g_clear_pointer(&job->remote, tl_remote_host_free);
    g_clear_pointer(&job->settings, tl_settings_free);
    release_lock(job);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

void tl_job_result_clear(TlJobResult *self) {
    g_clear_pointer(&self->diagnostics, g_ptr_array_unref);
    g_clear_object(&self->run);
    tl_remote_result_clear(&self->remote);
}

static void tell_of_waiting(gpointer user_data) {
    const Job *job = user_data;
    tl_build_log_notice(&job->observer->compile,
                        _("Waiting for another build or run of this project to end…"));
}

static gboolean take_lock(Job *job, GError **error) {
    g_autofree char *path =
        g_build_filename(tl_project_get_state_folder(job->project), "lock", NULL);

    if (tl_project_make_state_folder(job->project, error))
        job->lock_fd = tl_files_lock(path, tell_of_waiting, job, job->cancellable, error);
    return job->lock_fd >= 0;
}

static const TlJobOptions no_options;

static const TlHost *connect_host(Job *job, const TlJobOptions *options, GError **error) {
    g_autoptr(TlHostSettings) host = tl_settings_dup_host(job->settings);
    if (host == NULL)
        return tl_host_get_local();

    job->remote = tl_remote_host_connect(host, tl_project_get_folder(job->project),
                                         &options->remote.dialogue, job->cancellable, error);
    return job->remote != NULL ? &job->remote->host : NULL;
}

static gboolean prepare(Job *job, const TlJobOptions *options, TlJobResult *result,
                        GError **error) {
    const TlSettings *given = options->settings;

    result->diagnostics = tl_diagnostics_new();
    if (given != NULL ? !tl_settings_check(given, error) : !tl_project_reload(job->project, error))
        return FALSE;

    g_autoptr(TlSettings) own = tl_project_dup_settings(job->project);
    job->settings = tl_settings_copy_for_target(given != NULL ? given : own, options->target);
    if (!tl_generator_refresh(job->project, job->settings, &job->observer->compile, error))
        return FALSE;
    const TlHost *host = connect_host(job, options, error);
    if (host == NULL)
        return FALSE;
    job->build =
        tl_build_new(job->project, job->settings, host, job->observer, options->watcher, error);
    return job->build != NULL && take_lock(job, error);
}

static gboolean build(Job *job, const TlJobOptions *options, TlJobResult *result, GError **error) {
    options = options != NULL ? options : &no_options;
    if (!prepare(job, options, result, error) ||
        (options->cleans_first && !tl_build_clean(job->build, job->cancellable, error)))
        return FALSE;

    result->built = tl_build_run(job->build, job->cancellable, error);
    g_ptr_array_unref(result->diagnostics);
    result->diagnostics = tl_build_dup_diagnostics(job->build);
    return result->built;
}

gboolean tl_job_clean(TlProject *project, const TlJobOptions *options,
                      const TlPlanObserver *observer, GCancellable *cancellable,
                      TlJobResult *result, GError **error) {
    g_auto(Job) job = {project, observer, cancellable, .lock_fd = -1};

    result->built = prepare(&job, options != NULL ? options : &no_options, result, error) &&
                    tl_build_clean(job.build, cancellable, error);
    return result->built;
}

gboolean tl_job_build(TlProject *project, const TlJobOptions *options,
                      const TlPlanObserver *observer, GCancellable *cancellable,
                      TlJobResult *result, GError **error) {
    g_auto(Job) job = {project, observer, cancellable, .lock_fd = -1};
    return build(&job, options, result, error);
}

static char *dup_default_program(const Job *job, GError **error) {
    const TlPrograms *programs = tl_build_get_programs(job->build);

    if (programs->list->len == 0) {
        g_autofree char *options = tl_build_dup_program_options(job->build);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    *options != '\0'
                        ? _("The build made no program to run. Add a build argument that turns one "
                            "on, such as: %s.")
                        : _("The build made no program to run. Add one to its default target, or "
                            "give the path of a program that uses it.%s"),
                    options);
        return NULL;
    }

    const TlProgram *first = programs->list->pdata[0];
    if (programs->list->len > 1)
        tl_build_log_notice(
            &job->observer->compile,
            _("Running %s, one of %u programs. The program setting chooses another."), first->name,
            programs->list->len);
    return g_strdup(first->path);
}

/* For a launcher such as mpirun: returns whether any argument named one of our programs. */
static gboolean substitute_programs(const TlPrograms *programs, GStrv arguments) {
    gboolean found = FALSE;

    for (char **word = arguments; *word != NULL; word++) {
        const TlProgram *program =
            g_str_has_prefix(*word, "./") ? tl_programs_lookup(programs, *word) : NULL;
        if (program != NULL) {
            g_free(*word);
            *word = g_strdup(program->path);
            found = TRUE;
        }
    }
    return found;
}

/* A name that the build no longer makes never falls back on the user's own build of it, nor on a
 * namesake on the PATH. */
static char *dup_program(const Job *job, GStrv arguments, GError **error) {
    const TlPrograms *programs = tl_build_get_programs(job->build);
    const char *name = tl_settings_get_launch(job->settings)->program;
    const TlProgram *built = tl_programs_lookup(programs, name);
    g_autofree char *path = g_canonicalize_filename(name, tl_project_get_folder(job->project));

    if (built != NULL)
        return g_strdup(built->path);
    if (*name == '\0')
        return dup_default_program(job, error);

    const gboolean launches = substitute_programs(programs, arguments);
    if (g_path_is_absolute(name) ||
        (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !tl_file_is_program(path)))
        return g_steal_pointer(&path);
    if (launches)
        return g_strdup(name);
    if (programs->list->len == 0)
        return dup_default_program(job, error);

    g_autofree char *known = tl_programs_describe(programs);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                _("The build made no single program “%s”. Choose one of: %s."), name, known);
    return NULL;
}

static void add_library_folders(const Job *job, TlCommand *command) {
    const GPtrArray *folders = tl_build_get_programs(job->build)->library_folders;

    /* The measured libraries must win over the user's own build of them. */
    for (guint i = folders->len; i > 0; i--)
        tl_command_extend_list(command, NULL, "LD_LIBRARY_PATH", folders->pdata[i - 1], TRUE);
}

/* NULL unless a script is what runs. */
static const char *get_program_for_script(const Job *job, const char *program) {
    const GPtrArray *built = tl_build_get_programs(job->build)->list;

    return built->len > 0 && g_file_test(program, G_FILE_TEST_IS_REGULAR) &&
                   !tl_file_is_program(program) &&
                   tl_files_relative(tl_project_get_folder(job->project), program) != NULL
               ? ((const TlProgram *)built->pdata[0])->path
               : NULL;
}

/* Here a script starts among the user's own files, where ./NAME is not the measured build. */
static void offer_program(const Job *job, const char *program, TlCommand *command) {
    const char *built = get_program_for_script(job, program);
    g_autofree char *text = NULL;
    if (built == NULL)
        return;

    tl_command_setenv(command, TL_LAUNCH_PROGRAM_VARIABLE, built);
    if (g_file_get_contents(program, &text, NULL, NULL) &&
        strstr(text, TL_LAUNCH_PROGRAM_VARIABLE) == NULL)
        tl_build_log_notice(&job->observer->compile,
                            _("To measure this build, the script must start “$%s”. A path into the "
                              "project leads to your own build."),
                            TL_LAUNCH_PROGRAM_VARIABLE);
}

/* The command without the paths of the measured build. */
static char *dup_shown_command(const TlLaunch *launch, const char *program) {
    g_autofree char *name = g_path_get_basename(program);
    g_autoptr(TlCommand) command = tl_launch_new_command(launch, name, (char *[]){NULL}, NULL);
    g_autofree char *start = tl_command_join((const char *const *)command->argv);
    return g_strstrip(g_strjoin(" ", start, launch->arguments, NULL));
}

static TlCommand *new_command(const Job *job, const TlLaunch *launch, char **shown,
                              GError **error) {
    g_auto(GStrv) arguments = tl_settings_split(launch->arguments);
    g_autofree char *program = dup_program(job, arguments, error);
    if (program == NULL)
        return NULL;

    TlCommand *command =
        tl_launch_new_command(launch, program, arguments, tl_project_get_folder(job->project));
    add_library_folders(job, command);
    offer_program(job, program, command);
    *shown = dup_shown_command(launch, program);
    return command;
}

static gboolean run_on_host(Job *job, const TlJobOptions *options, TlJobResult *result,
                            GError **error) {
    const TlLaunch *launch = tl_settings_get_launch(job->settings);
    const TlPrograms *programs = tl_build_get_programs(job->build);
    g_auto(GStrv) arguments = tl_settings_split(launch->arguments);
    g_autofree char *program = dup_program(job, arguments, error);
    if (program == NULL)
        return FALSE;

    g_autofree char *shown = dup_shown_command(launch, program);
    g_autofree char *copy = tl_path_map_apply(tl_build_get_source_to_copy(job->build),
                                              tl_project_get_folder(job->project));
    const TlRunRequest request = {
        .launch = launch,
        .program = program,
        .program_for_script = get_program_for_script(job, program),
        .arguments = arguments,
        .is_built = tl_files_relative(job->remote->twin->here, program) != NULL,
        .library_folders = programs->library_folders,
        .project_copy = copy,
        .shown_command = shown,
        .time_all = job->settings->mode == TL_MODE_TIME_ALL,
    };
    const TlRemoteRun run = {
        job->project, job->remote, &options->remote, job->observer, job->cancellable,
        release_lock, job};
    if (!tl_remote_run(&run, &request, &result->remote, error))
        return FALSE;

    if (result->remote.arrival != NULL) {
        result->run = g_object_ref(result->remote.arrival->run);
        result->exit = result->remote.arrival->exit;
    }
    return TRUE;
}

gboolean tl_job_run(TlProject *project, const TlJobOptions *options, const TlPlanObserver *observer,
                    GCancellable *cancellable, TlJobResult *result, GError **error) {
    g_auto(Job) job = {project, observer, cancellable, .lock_fd = -1};
    if (!build(&job, options, result, error))
        return FALSE;

    if (job.remote != NULL)
        return run_on_host(&job, options != NULL ? options : &no_options, result, error);

    TlHistory *history = tl_project_get_history(project);
    g_autofree char *folder = tl_history_dup_next_folder(history);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *shown_command = NULL;
    g_autoptr(TlCommand) command =
        new_command(&job, tl_settings_get_launch(job.settings), &shown_command, error);
    if (command == NULL || !tl_files_make_folder(parent, error))
        return FALSE;

    const TlRecordOptions record = {
        .time_all = job.settings->mode == TL_MODE_TIME_ALL,
        .built_to_source = tl_build_get_built_to_source(job.build),
        .source_to_copy = tl_build_get_source_to_copy(job.build),
        .source_folder = tl_project_get_folder(project),
        .shown_command = shown_command,
    };
    result->run = tl_recording_run(tl_host_get_local(), command, folder, &record, observer,
                                   cancellable, &result->exit, error);
    if (result->run == NULL)
        return FALSE;

    /* The run is saved, and the index will pick it up once it can be written. */
    g_autoptr(GError) cause = NULL;
    if (!tl_history_add(history, folder, result->run, &cause))
        tl_build_log_notice(&observer->compile, "%s", cause->message);
    return TRUE;
}
