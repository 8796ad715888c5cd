/* tautline-cli build and run. */
#include "tl-cli-terminal.h"
#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-job.h"

#include <glib/gi18n.h>

typedef struct {
    char *mode;
    char *build_system;
    char *target;
    char *host;
    char *program;
    char *makefile;
    char *jobs;
    char *configuration;
    char *launcher;
    char *processes;
    char *threads;
    GStrv launcher_arguments;
    GStrv build_arguments;
    GStrv arguments;
    gboolean time_all;
    gboolean as_json;
    gboolean cleans;
    gboolean rebuilds;
    gboolean detaches;
    gboolean previews;
} Options;

static void clear_options(Options *options) {
    g_free(options->mode);
    g_free(options->build_system);
    g_free(options->target);
    g_free(options->host);
    g_free(options->program);
    g_free(options->makefile);
    g_free(options->jobs);
    g_free(options->configuration);
    g_free(options->launcher);
    g_free(options->processes);
    g_free(options->threads);
    g_strfreev(options->launcher_arguments);
    g_strfreev(options->build_arguments);
    g_strfreev(options->arguments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

/* The measured program shares our terminal, and handles signals for itself. */
static void on_step_started(const TlStep *step, gpointer interrupts) {
    if (step->kind == TL_STEP_EXECUTE)
        tl_interrupts_stop(interrupts);
}

static void print_build_output(const char *bytes, gsize length, gpointer user_data) {
    fwrite(bytes, 1, length, stderr);
}

static gboolean parse(char **words, const char *summary, const GOptionEntry *own, Options *options,
                      GStrv *after_dashes, char **path) {
    const GOptionEntry shared[] = {
        {"mode", 0, 0, G_OPTION_ARG_STRING, &options->mode,
         _("What to measure: instrumented, time-all, sampled, plain or debug"), "M"},
        {"target", 0, 0, G_OPTION_ARG_FILENAME, &options->target, _("Build only this target"), "T"},
        {"build-system", 0, 0, G_OPTION_ARG_STRING, &options->build_system,
         _("Build with meson, cmake, autotools or make"), "S"},
        {"build-arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->build_arguments,
         _("Add an argument for make, configure, cmake or meson setup"), "WORD"},
        {"makefile", 0, 0, G_OPTION_ARG_FILENAME, &options->makefile,
         _("Use this one of the project’s makefiles"), "FILE"},
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, &options->jobs, _("Compile this many files at once"),
         "N"},
        {"rebuild", 0, 0, G_OPTION_ARG_NONE, &options->rebuilds, _("Clean first"), NULL},
        {"host", 0, 0, G_OPTION_ARG_STRING, &options->host,
         _("Where to work: local, one of the project’s hosts, or an ssh destination"), "H"},
    };
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));

    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    for (; own->long_name != NULL; own++)
        g_array_append_vals(entries, own, 1);

    const TlCliSyntax syntax = {after_dashes != NULL ? "[PROJECT] [-- ARGS]" : "[PROJECT]", summary,
                                &g_array_index(entries, GOptionEntry, 0), 0, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, after_dashes);
    if (operands != NULL)
        *path = g_strdup(operands[0] != NULL ? operands[0] : ".");
    return operands != NULL;
}

static void add_words(char **setting, GStrv words) {
    g_autofree char *added = words != NULL ? tl_command_join((const char *const *)words) : NULL;
    if (added != NULL)
        tl_settings_add_words(setting, added);
}

static gboolean apply_launch_options(const Options *options, TlSettings *settings, GError **error) {
    if (!tl_keys_override(tl_settings_run_keys, settings, "configuration", options->configuration,
                          error))
        return FALSE;

    TlLaunch *launch = tl_settings_find_launch(settings, settings->launch_name, error);
    g_autofree char *arguments = options->arguments != NULL
                                     ? tl_command_join((const char *const *)options->arguments)
                                     : NULL;
    if (launch == NULL)
        return FALSE;

    add_words(&launch->launcher_arguments, options->launcher_arguments);
    return tl_keys_override(tl_launch_keys, launch, "program", options->program, error) &&
           tl_keys_override(tl_launch_keys, launch, "arguments", arguments, error) &&
           tl_keys_override(tl_launch_keys, launch, "launcher", options->launcher, error) &&
           tl_keys_override(tl_launch_keys, launch, "processes", options->processes, error) &&
           tl_keys_override(tl_launch_keys, launch, "threads", options->threads, error) &&
           tl_launch_check(launch, error);
}

static gboolean check_host(const Options *options, const TlSettings *settings, GError **error) {
    g_autoptr(TlHostSettings) host = tl_settings_dup_host(settings);

    if (options->previews && (host == NULL || host->scheduler != TL_SCHEDULER_SLURM))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("--preview needs a host with Slurm."));
    else if (options->detaches && host == NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("--detach needs a host other than “local”."));
    else
        return TRUE;
    return FALSE;
}

/* Options hold for this job alone. */
static gboolean apply_options(const Options *options, TlSettings *settings, GError **error) {
    add_words(&settings->build_arguments, options->build_arguments);
    if (options->time_all)
        settings->mode = TL_MODE_TIME_ALL;
    /* These win over the rest of the project file. */
    if (options->makefile != NULL)
        settings->build_system = TL_BUILD_SYSTEM_MAKE;
    for (guint i = 0; options->jobs != NULL && i < settings->targets->len; i++)
        ((TlTargetOptions *)settings->targets->pdata[i])->jobs = 0;

    return tl_keys_override(tl_settings_run_keys, settings, "mode", options->mode, error) &&
           tl_keys_override(tl_settings_build_keys, settings, "system", options->build_system,
                            error) &&
           tl_keys_override(tl_settings_build_keys, settings, "makefile", options->makefile,
                            error) &&
           tl_keys_override(tl_settings_build_keys, settings, "jobs", options->jobs, error) &&
           tl_keys_override(tl_settings_run_keys, settings, "host", options->host, error) &&
           apply_launch_options(options, settings, error) && tl_settings_check(settings, error) &&
           check_host(options, settings, error);
}

static gboolean print_script(TlSubmission *submission, GCancellable *cancellable,
                             gpointer has_printed) {
    g_autofree char *script = tl_submission_dup_script(submission, NULL);

    *(gboolean *)has_printed = script != NULL && fputs(script, stdout) >= 0;
    /* Without a script, going ahead gives the reason. */
    return script == NULL;
}

typedef gboolean (*JobFunc)(TlProject *project, const TlJobOptions *options,
                            const TlPlanObserver *observer, GCancellable *cancellable,
                            TlJobResult *result, GError **error);

/* Prints why, if it fails. */
static TlCliStatus do_job(JobFunc job, const char *path, const Options *options,
                          TlJobResult *result) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TlProject) project = tl_project_open(path, &error);
    if (project == NULL)
        return tl_cli_fail(error);

    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    if (!apply_options(options, settings, &error))
        return tl_cli_wrong_usage("%s", error->message);

    const gboolean is_local = tl_host_name_is_local(settings->host_name);
    g_auto(TlInterrupts) interrupts = {0};
    gboolean has_previewed = FALSE;

    tl_interrupts_watch(&interrupts);
    const TlBuildWatcher watcher = {.highlights = g_log_writer_supports_color(STDERR_FILENO)};
    const TlRemoteOptions remote = {
        tl_cli_get_dialogue(&has_previewed), options->previews ? print_script : NULL,
        options->detaches ? TL_WAIT_NEVER : TL_WAIT_ALWAYS, interrupts.hung_up};
    const TlJobOptions job_options = {settings, options->target, options->rebuilds, &watcher,
                                      remote};
    const TlPlanObserver observer = {{TL_STREAMS_CALLBACK, print_build_output},
                                     {TL_STREAMS_INHERIT},
                                     is_local ? on_step_started : NULL,
                                     &interrupts};

    const gboolean done =
        job(project, &job_options, &observer, interrupts.cancellable, result, &error) ||
        has_previewed;
    if (done && job == tl_job_build) {
        g_auto(GStrv) programs = tl_project_dup_programs(project);
        for (char **program = programs; !options->as_json && *program != NULL; program++)
            puts(*program);
    }
    if (!done && !result->built && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_clear_error(&error);
        g_set_error_literal(&error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                            _("The build was cancelled."));
    }
    return done ? TL_CLI_DONE : tl_cli_fail(error);
}

static json_t *describe(const TlDiagnostic *diagnostic) {
    return json_pack("{so si si ss so}", "file", tl_cli_json_text(diagnostic->file), "line",
                     diagnostic->line, "column", diagnostic->column, "severity",
                     tl_severity_get_id(diagnostic->severity), "message",
                     tl_cli_json_text(diagnostic->message));
}

static void print_json(const TlJobResult *result) {
    json_t *list = json_array();

    for (guint i = 0; result->diagnostics != NULL && i < result->diagnostics->len; i++) {
        const TlDiagnostic *diagnostic = result->diagnostics->pdata[i];
        json_t *entry = describe(diagnostic);
        json_t *notes = json_array();

        for (guint n = 0; n < diagnostic->notes->len; n++)
            json_array_append_new(notes, describe(diagnostic->notes->pdata[n]));
        json_object_set_new(entry, "notes", notes);
        json_array_append_new(list, entry);
    }
    g_autoptr(json_t) summary = json_pack("{sb so}", "ok", result->built, "diagnostics", list);
    tl_cli_print_json(summary);
}

int tl_cli_build(char **words) {
    g_auto(Options) options = {0};
    const GOptionEntry own[] = {
        {"clean", 0, 0, G_OPTION_ARG_NONE, &options.cleans,
         _("Only delete what was built in this mode"), NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, _("Print JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *path = NULL;
    if (!parse(words, _("Builds a project for measuring, and lists its programs."), own, &options,
               NULL, &path))
        return TL_CLI_WRONG_USAGE;

    g_auto(TlJobResult) result = {0};
    const TlCliStatus status = do_job(
        options.cleans && !options.rebuilds ? tl_job_clean : tl_job_build, path, &options, &result);
    if (options.as_json && status != TL_CLI_WRONG_USAGE)
        print_json(&result);
    return status;
}

int tl_cli_run(char **words) {
    g_auto(Options) options = {0};
    const GOptionEntry own[] = {
        {"program", 0, 0, G_OPTION_ARG_FILENAME, &options.program,
         _("Run this one of the project’s programs"), "NAME"},
        {"configuration", 0, 0, G_OPTION_ARG_STRING, &options.configuration,
         _("Use this run configuration"), "NAME"},
        {"launcher", 0, 0, G_OPTION_ARG_STRING, &options.launcher,
         _("Start it through none, mpirun or srun"), "L"},
        {"launcher-arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.launcher_arguments,
         _("Add an argument for the launcher"), "WORD"},
        {"processes", 'n', 0, G_OPTION_ARG_STRING, &options.processes,
         _("Start this many processes"), "N"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &options.threads,
         _("Give each this many OpenMP threads"), "N"},
        {"time-all", 0, 0, G_OPTION_ARG_NONE, &options.time_all,
         _("Time every call, even of tiny functions"), NULL},
        {"detach", 0, 0, G_OPTION_ARG_NONE, &options.detaches,
         _("Start it on the host, print the job’s id and return"), NULL},
        {"preview", 0, 0, G_OPTION_ARG_NONE, &options.previews,
         _("Print the script for Slurm, and submit nothing"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *path = NULL;
    if (!parse(words, _("Builds a project, records its program and adds the run to its history."),
               own, &options, &options.arguments, &path))
        return TL_CLI_WRONG_USAGE;

    g_auto(TlJobResult) result = {0};
    const TlCliStatus status = do_job(tl_job_run, path, &options, &result);
    if (status != TL_CLI_DONE)
        return status;

    if (result.remote.pending != NULL)
        puts(result.remote.pending);
    if (result.run != NULL)
        tl_cli_print_ending(result.run, result.exit);
    return result.exit.code;
}
